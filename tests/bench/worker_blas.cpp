// Times the system's BLAS and LAPACK: plain gesdd on a benchmark case, or the rates that limit the machine.
#include <cblas.h>
#include <lapacke.h>

#include <type_traits>

#include "harness.hpp"

namespace {

template <class T, class Float, class Double>
auto pick(Float single, Double twice) {
  if constexpr (std::is_same_v<T, float>) {
    return single;
  } else {
    return twice;
  }
}

// A copy of column-major a, or of row-major a as its transpose, with the data's column means taken out on request.
template <class T>
std::vector<T> copied(const std::vector<T> &a, size_t rows, size_t cols, bool row_major, bool center) {
  std::vector<T> copy = a;
  if (!center) return copy;
  std::vector<double> sums(cols);
  const auto each = [&](const auto &visit) {
    const size_t inner = row_major ? cols : rows;
    for (size_t outer = 0; outer < a.size() / inner; ++outer) {
      for (size_t i = 0; i < inner; ++i) visit(copy[(outer * inner) + i], sums[row_major ? i : outer]);
    }
  };
  each([](T value, double &sum) { sum += double(value); });
  const double share = 1 / double(rows);
  each([&](T &value, double sum) { value -= T(sum * share); });
  return copy;
}

// Copy, centre and one thin gesdd with vectors: the least that any job by the textbook needs.
template <class T>
bench::Reply gesdd(const bench::Request &request) {
  const std::vector<T> x = request.array<T>("x");
  const auto rows = static_cast<size_t>(request.integer("rows"));
  const size_t cols = x.size() / rows;
  const size_t k = std::min(rows, cols);
  const bool row_major = request.row_major();
  const bool center = request.text("job") != "svd";
  const auto m = static_cast<lapack_int>(row_major ? cols : rows);
  const auto n = static_cast<lapack_int>(row_major ? rows : cols);
  std::vector<T> u(size_t(m) * k);
  std::vector<T> s(k);
  std::vector<T> vt(k * size_t(n));
  bench::Reply reply = bench::measure(request, [&] {
    std::vector<T> a = copied(x, rows, cols, row_major, center);
    const lapack_int info = pick<T>(LAPACKE_sgesdd, LAPACKE_dgesdd)(LAPACK_COL_MAJOR, 'S', m, n, a.data(), m, s.data(),
                                                                    u.data(), m, vt.data(), std::min(m, n));
    if (info != 0) throw std::runtime_error("gesdd gave info = " + std::to_string(info));
  });
  reply.setting = "gesdd";
  reply.answer.assign(s.begin(), s.end());
  return reply;
}

// The answer is the floating-point operations of gemm in a second, then the bytes read from memory in a second.
template <class T>
bench::Reply limits(const bench::Request &request) {
  constexpr int order = 1500;
  constexpr int tall = 40000;  // far past any cache
  const std::vector<T> a(size_t{order} * tall, 1);
  std::vector<T> c(size_t{order} * order);
  const bench::Reply product = bench::measure(request, [&] {
    pick<T>(cblas_sgemm, cblas_dgemm)(CblasColMajor, CblasNoTrans, CblasNoTrans, order, order, order, 1, a.data(),
                                      order, a.data(), order, 0, c.data(), order);
  });
  bench::Reply reply = bench::measure(request, [&] {
    pick<T>(cblas_sgemv, cblas_dgemv)(CblasColMajor, CblasTrans, order, tall, 1, a.data(), order, a.data(), 1, 0,
                                      c.data(), 1);
  });
  reply.setting = "limits";
  reply.answer = {2.0 * order * order * order / product.seconds, double(a.size() * sizeof(T)) / reply.seconds};
  return reply;
}

}  // namespace

int main(int argc, char **argv) {
  LAPACKE_set_nancheck(0);
  return bench::serve(argc, argv, []<class T>(const bench::Request &request, T) {
    return request.text("job") == "limits" ? limits<T>(request) : gesdd<T>(request);
  });
}
