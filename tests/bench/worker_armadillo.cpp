// Times PCA with scores in Armadillo, by SVD or by the covariance matrix.
#include "harness.hpp"

#if __has_include(<armadillo>)
#define ARMA_NO_DEBUG
#define ARMA_DONT_USE_WRAPPER
#include <armadillo>

namespace {

template <class T>
bench::Reply pca(const bench::Request &request) {
  const auto rows = static_cast<arma::uword>(request.integer("rows"));
  const auto cols = static_cast<arma::uword>(request.integer("cols"));
  const auto k = static_cast<arma::uword>(request.integer("k"));
  const std::vector<T> values = request.array<T>("x");
  // Armadillo gets its own layout for free.
  const arma::Mat<T> x = request.row_major() ? arma::Mat<T>(arma::Mat<T>(values.data(), cols, rows).t())
                                             : arma::Mat<T>(values.data(), rows, cols);
  const bool by_svd = request.text("method") == "svd";
  arma::Mat<T> centred;
  arma::Mat<T> u;
  arma::Mat<T> v;
  arma::Mat<T> scores;
  arma::Col<T> d;
  bench::Reply reply = bench::measure(request, [&] {
    centred = x.each_row() - arma::mean(x);
    if (by_svd) {
      arma::svd_econ(u, d, v, centred, "right");
      scores = centred * v.head_cols(k);
    } else {
      arma::eig_sym(d, v, centred.t() * centred);
      scores = centred * v.tail_cols(k);
    }
  });
  if (!by_svd) d = arma::sqrt(arma::reverse(d));
  reply.setting = by_svd ? "svd_econ" : "eig_sym";
  reply.answer.assign(d.begin(), d.begin() + k);
  return reply;
}

}  // namespace

int main(int argc, char **argv) {
  return bench::serve(argc, argv, []<class T>(const bench::Request &request, T) { return pca<T>(request); });
}
#else
int main() { std::cerr << "Armadillo is not installed, so it is left out\n"; }
#endif
