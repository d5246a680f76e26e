#include "summary/summarize.hpp"

#include "io/packet.hpp"
#include "summary/block.hpp"

namespace scree::core {
namespace {

// Many columns are cut into slices, so that a block still has enough rows to pay for joining its means.
constexpr Index kSliceWidth = 256;

template <class T>
Summary norms_by_slices(const Sample &sample, Job &job) {
  const Index features = sample.features();
  const Index height = std::min(sample.rows(), panel_height(kSliceWidth * Index{sizeof(T)}, 128));
  const Index slices = ceil_div(features, kSliceWidth);
  const double flops = 32 * real(sample.rows()) * real(features);
  Summary whole(features, sample.targets(), Form::norms);
  job.step(flops);
  job.run_with(
      job.threads.for_work(flops), slices, [&] { return BlockAdder<T>(sample, height, kSliceWidth, Form::norms); },
      [&](BlockAdder<T> &adder, Index slice) {
        const Range cols = sample.column_range().part(slice * kSliceWidth, kSliceWidth);
        const bool last = slice + 1 == slices;
        Summary part(cols.count, last ? sample.targets() : 0, Form::norms);
        for (Index row = 0; row < sample.rows(); row += height) {
          adder.add(part, sample.row_range().part(row, height), cols, {});
        }
        for (const auto column : {&Summary::mean, &Summary::mean_low, &Summary::magnitude, &Summary::squares}) {
          std::ranges::copy(part.*column, (whole.*column).begin() + cols.first);
        }
        if (last) std::tie(whole.totals, whole.epsilon) = std::tie(part.totals, part.epsilon);
      });
  return whole;
}

Index block_height(const Sample &sample, Form form, Index item_size) {
  const Index columns = sample.features() + sample.targets();
  const Index height = form == Form::norms ? panel_height(columns * item_size, 64) : product_height(columns, item_size);
  return std::min(sample.rows(), form == Form::triangular ? kQrHeight : height);
}

// Householder QR of a block has twice the flops of its Gram matrix, at about a quarter of the rate.
double pass_flops(const Sample &sample, Form form) {
  const double depth = form == Form::norms ? 0 : real(sample.features()) * (form == Form::gram ? 1 : 8);
  return real(sample.rows()) * real(sample.features() + sample.targets()) * (32 + depth);
}

}  // namespace

Workers::Workers(Threads threads, double flops, double entries_each, double entries_of_data)
    : count(threads.for_work(flops)), blas(kOneThread) {
  constexpr double kAlwaysAffordable = 0x1p24;
  if (count * entries_each > std::max(kAlwaysAffordable, entries_of_data / 8)) count = 1;
  if (count == 1) blas = threads;
}

template <class T>
Summary summarize(const Sample &sample, Form form, Job &job) {
  const Index features = sample.features();
  if (sample.rows() == 0) return {features, sample.targets(), form};
  if (form == Form::norms && features > 2 * kSliceWidth) return norms_by_slices<T>(sample, job);

  struct Worker {
    Summary summary;
    BlockAdder<T> adder;
  };
  const Index height = block_height(sample, form, sizeof(T));
  const double columns = real(features + sample.targets());
  // With many targets, the blocks that the workers hold outweigh their factors.
  const double entries_each = columns * real(height + (form == Form::norms ? 0 : features));
  const Workers workers(job.threads, pass_flops(sample, form), entries_each, real(sample.rows()) * columns);
  const Range rows = sample.row_range();
  const Range cols = sample.column_range();
  job.step(pass_flops(sample, form));
  const auto parts = job.run_with(
      workers.count, ceil_div(rows.count, height),
      [&] { return Worker{{features, sample.targets(), form}, {sample, height, features, form}}; },
      [&](Worker &worker, Index block) {
        const simd::Ahead ahead = sample.x.ahead(rows.part((block + 1) * height, height), cols);
        worker.adder.add(worker.summary, rows.part(block * height, height), cols,
                         {.threads = workers.blas, .ahead = ahead});
      });
  Summary total = std::move(parts[0]->summary);
  for (std::size_t i = 1; i < parts.size(); ++i) total.merge(std::move(parts[i]->summary), job.threads);
  return total;
}

template Summary summarize<float>(const Sample &, Form, Job &);
template Summary summarize<double>(const Sample &, Form, Job &);

bool cholesky_pays(Index rows, Index features) { return rows >= 2 * features && rows * features > 256; }

Summary triangular_summary(const Sample &sample, Job &job, const Summary *gram) {
  std::optional<Summary> quick;
  if (gram != nullptr) {
    quick = gram->by_cholesky(job.threads);
  } else if (cholesky_pays(sample.rows(), sample.features())) {
    quick = summarize(sample, Form::gram, job).by_cholesky(job.threads);
  }
  if (quick) return std::move(*quick);
  job.plan(1.2 * pass_flops(sample, Form::triangular));
  return summarize(sample, Form::triangular, job);
}

void add_rows(Summary &total, const Sample &sample, Job &job) {
  if (sample.rows() == 0) return;
  if (total.totals.rows == 0 || cholesky_pays(sample.rows(), sample.features())) {
    return total.merge(triangular_summary(sample, job), job.threads);
  }
  // Few rows cost less to absorb than a triangle of their own would.
  const Index height = block_height(sample, Form::triangular, sizeof(double));
  BlockAdder<double> adder(sample, height, total.features, Form::triangular);
  job.step(pass_flops(sample, Form::triangular));
  job.run(1, ceil_div(sample.rows(), height), [&](int, Index block) {
    adder.add(total, sample.row_range().part(block * height, height), sample.column_range(), {.threads = job.threads});
  });
  ++total.totals.merges;
}

Summary merged(Summary summary, const Peers &peers, Threads threads) {
  if (peers.size() == 1) return summary;
  const auto unpack = [](std::span<const std::byte> bytes) {
    Summary received;
    Packet(bytes).carry(received);
    return received;
  };
  Packet packet;
  packet.carry(summary);
  peers.reduce(packet.bytes, [&](std::span<std::byte> into, std::span<const std::byte> from) {
    summary.merge(unpack(from), threads);
    Packet joint;
    joint.carry(summary);
    std::ranges::copy(joint.bytes, into.begin());
  });
  return unpack(packet.bytes);
}

}  // namespace scree::core
