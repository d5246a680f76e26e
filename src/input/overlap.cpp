// Whether two strided arrays share memory.
#include <numeric>

#include "input/compressed.hpp"

namespace scree::core {
namespace {

// An array's addresses: start + i * outer + j * inner, in bytes, with both steps positive and the outer one larger.
class Lattice {
 public:
  explicit Lattice(const Table &table) : item_(table.item_size()) {
    const scree_array &array = table.array();
    start_ = static_cast<Index>(reinterpret_cast<std::uintptr_t>(array.data));
    outer_ = axis(array.rows, array.row_stride);
    inner_ = axis(array.cols, array.col_stride);
    if (outer_.count == 1 || (inner_.count > 1 && inner_.step > outer_.step)) std::swap(outer_, inner_);
  }

  Index size() const { return outer_.count * inner_.count; }
  Index end() const { return start_ + outer_.reach() + inner_.reach() + item_; }

  bool meets_itself() const {
    if (outer_.step == 0 || inner_.step == 0) return true;
    const Index common = std::gcd(outer_.step, inner_.step);
    return inner_.step / common < outer_.count && outer_.step / common < inner_.count;
  }

  bool meets(const Lattice &other) const {
    if (end() <= other.start_ || other.end() <= start_) return false;
    if (other.size() < size()) return other.meets(*this);
    for (Index i = 0; i < outer_.count; ++i) {
      for (Index j = 0; j < inner_.count; ++j) {
        const Index at = start_ + i * outer_.step + j * inner_.step;
        for (Index within = 0; within < item_; within += other.item_) {
          if (other.holds(at + within)) return true;
        }
      }
    }
    return false;
  }

 private:
  struct Axis {
    Index count;
    Index step;
    Index reach() const { return (count - 1) * step; }
  };

  Axis axis(Index count, Index stride) {
    if (count == 1) return {1, item_};
    if (stride < 0) start_ += (count - 1) * stride * item_;
    return {count, std::abs(stride) * item_};
  }

  // Errs towards true for lines that reach into each other, such as sliding windows.
  bool holds(Index address) const {
    if (address < start_ || address >= end()) return false;
    if (inner_.reach() >= outer_.step) return true;
    const Index within = (address - start_) % outer_.step;
    return within < inner_.reach() + item_ && (inner_.step == 0 || within % inner_.step < item_);
  }

  Index item_;
  Index start_ = 0;
  Axis outer_{};
  Axis inner_{};
};

bool has_entries(const Table &table) { return table.rows() > 0 && table.cols() > 0; }

}  // namespace

void require_separate(std::initializer_list<Table> outputs, std::initializer_list<Table> inputs) {
  for (const Table &output : outputs) {
    if (!has_entries(output)) continue;
    const Lattice written(output);
    require(!written.meets_itself(), SCREE_ERROR_OVERLAP, output.name(), " is an output, but its strides ",
            output.array().row_stride, " and ", output.array().col_stride, " make its entries overlap");
    for (const std::span<const Table> others : {std::span(inputs), std::span(outputs.begin(), &output)}) {
      for (const Table &other : others) {
        for (const Table &part : other.sparse() != nullptr ? other.sparse()->given_parts() : std::span(&other, 1)) {
          require(!has_entries(part) || !written.meets(Lattice(part)), SCREE_ERROR_OVERLAP, output.name(), " overlaps ",
                  part.name());
        }
      }
    }
  }
}

}  // namespace scree::core
