#include "factor/summarize.hpp"

#include "factor/plan.hpp"

namespace scree::core {
namespace {

template <class T>
struct Worker {
  Partial partial;
  BlockSpace<T> space;
};

// Many columns are cut into slices, so that a block still has enough rows to pay for joining its means.
constexpr Index kSliceWidth = 256;

template <class T>
Partial norms_by_slices(const Sample &sample, Job &job) {
  const Index features = sample.features();
  const Index height = std::min(sample.rows(), panel_height(kSliceWidth * Index{sizeof(T)}, 128));
  const Index slices = ceil_div(features, kSliceWidth);
  Partial whole(features, sample.targets(), Form::norms);
  job.run_with(
      job.threads.for_work(32 * real(sample.rows()) * real(features)), slices,
      [&] { return BlockSpace<T>(height, 0, kSliceWidth + sample.targets(), Form::norms); },
      [&](BlockSpace<T> &space, Index slice) {
        const Index first = slice * kSliceWidth;
        const bool last = slice + 1 == slices;
        Partial part(std::min(kSliceWidth, features - first), last ? sample.targets() : 0, Form::norms);
        for (Index row = 0; row < sample.rows(); row += height)
          part.add(sample, sample.range(row, height), first, space, {});
        for (const auto column : {&Partial::mean, &Partial::mean_low, &Partial::magnitude, &Partial::squares}) {
          std::ranges::copy(part.*column, (whole.*column).begin() + first);
        }
        if (!last) return;
        whole.mass = part.mass;
        whole.epsilon = part.epsilon;
      });
  return whole;
}

Index block_height(const Sample &sample, Form form, Index item_size) {
  const Index columns = sample.features() + sample.targets();
  const Index height = form == Form::norms ? panel_height(columns * item_size, 64) : product_height(columns, item_size);
  return std::min(sample.rows(), form == Form::triangular ? std::max<Index>(height, 256) : height);
}

}  // namespace

Crew::Crew(Threads threads, double flops, double entries_each, double entries_of_data)
    : workers(threads.for_work(flops)), blas(kOneThread) {
  constexpr double kAlwaysAffordable = 0x1p24;
  if (workers * entries_each > std::max(kAlwaysAffordable, entries_of_data / 8)) workers = 1;
  if (workers == 1) blas = threads;
}

Index product_height(Index width, Index item_size) {
  // A product reads and writes all of its result, and one in float is then added in double; this many rows pay for
  // that.
  return panel_height(width * item_size, item_size == 8 && width <= 1024 ? 128 : 256);
}

template <class T>
Partial summarize(const Sample &sample, Form form, Job &job) {
  const Index features = sample.features();
  const Index columns = features + sample.targets();
  if (sample.rows() == 0) return {features, sample.targets(), form};
  if (form == Form::norms && features > 2 * kSliceWidth) return norms_by_slices<T>(sample, job);

  const Index height = block_height(sample, form, sizeof(T));
  const double entries = real(sample.rows()) * real(columns);
  const double depth = form == Form::norms ? 0 : real(features);
  const Crew crew(job.threads, entries * (32 + depth), depth * real(columns), entries);
  const auto workers = job.run_with(
      crew.workers, ceil_div(sample.rows(), height),
      [&] { return Worker<T>{{features, sample.targets(), form}, {height, features, columns, form}}; },
      [&](Worker<T> &worker, Index block) {
        const simd::Ahead ahead = sample.x.ahead(sample.range((block + 1) * height, height), 0, features);
        worker.partial.add(sample, sample.range(block * height, height), 0, worker.space,
                           {.threads = crew.blas, .ahead = ahead});
      });
  Partial total = std::move(workers[0]->partial);
  for (std::size_t i = 1; i < workers.size(); ++i) total.merge(std::move(workers[i]->partial), job.threads);
  return total;
}

template Partial summarize<float>(const Sample &, Form, Job &);
template Partial summarize<double>(const Sample &, Form, Job &);

Partial triangular_summary(const Sample &sample, Job &job, const Partial *gram) {
  std::optional<Partial> quick;
  if (gram != nullptr) {
    quick = gram->by_cholesky(job.threads);
  } else if (cholesky_pays(sample.rows(), sample.features())) {
    quick = summarize(sample, Form::gram, job).by_cholesky(job.threads);
  }
  return quick ? std::move(*quick) : summarize(sample, Form::triangular, job);
}

void add_rows(Partial &total, const Sample &sample, Job &job) {
  if (sample.rows() == 0) return;
  if (cholesky_pays(sample.rows(), sample.features())) return total.merge(triangular_summary(sample, job), job.threads);
  // Few rows cost less to absorb than a triangle of their own would.
  const Index height = block_height(sample, Form::triangular, sizeof(double));
  BlockSpace<double> space(height, total.features, total.columns(), Form::triangular);
  job.run(1, ceil_div(sample.rows(), height), [&](int, Index block) {
    total.add(sample, sample.range(block * height, height), 0, space, {.threads = job.threads});
  });
}

}  // namespace scree::core
