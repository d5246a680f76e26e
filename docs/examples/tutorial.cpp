#include <cmath>
#include <cstdio>
#include <scree/scree.hpp>

#include "diabetes.h"
#include "iris.h"

int main() {
  const scree::View lengths = scree::strided(iris, 150, 2, 4, 2);  // columns 0 and 2: sepal and petal length
  const auto plane = scree::Pca::fit(lengths);
  const auto axes = plane.components();
  std::printf("v1 = (%.2f, %.2f) holds %.0f%%\n", axes(0, 0), axes(0, 1), 100 * plane.variance_ratio()(0));

  const scree::View flowers = scree::rows(iris, 150, 4);
  const auto pca = scree::Pca::fit(flowers, 2);
  const scree::Matrix scores = pca.scores(flowers);
  for (const int i : {0, 50, 100}) std::printf("flower %3d scores %5.2f %5.2f\n", i, scores(i, 0), scores(i, 1));

  const auto v = pca.components();
  std::printf("   sepal length  sepal width  petal length  petal width\n");
  for (const int k : {0, 1})
    std::printf("v%d %12.2f %12.2f %13.2f %12.2f\n", k + 1, v(k, 0), v(k, 1), v(k, 2), v(k, 3));

  const scree::Matrix back = pca.reconstruct(scores);
  std::printf("measured      %.2f %.2f %.2f %.2f\n", flowers(0, 0), flowers(0, 1), flowers(0, 2), flowers(0, 3));
  std::printf("reconstructed %.2f %.2f %.2f %.2f\n", back(0, 0), back(0, 1), back(0, 2), back(0, 3));

  const char *const names[] = {"ordinary", "giant", "swapped"};
  const double found[3][4] = {{6.0, 3.0, 4.5, 1.5}, {9.8, 4.6, 8.2, 2.9}, {6.0, 3.0, 1.5, 4.5}};
  for (const int i : {0, 1, 2}) {
    const auto [t2, q] = pca.distances(scree::rows(found[i], 1, 4));
    std::printf("%-8s T2 = %4.1f, Q = %5.2f\n", names[i], t2(0), q(0));
  }

  const scree::View x = scree::rows(diabetes, 442, 10);
  const auto most = scree::Pca::fit(x, 0, 0.8, {.scale = true, .curve = true});
  const auto curve = most.get(SCREE_PCA_CUMULATIVE);
  std::printf("k = %d; the curve is", static_cast<int>(most.size()));
  for (int k = 0; k < 10; ++k) std::printf(" %.1f", 100 * curve(k));
  std::printf("\n");

  const scree::View y = scree::rows(diabetes_progress, 442, 1);
  for (const double lambda : {1, 10, 100, 1000}) {
    std::printf("lambda %4g: df = %.1f\n", lambda, scree::Ridge::fit(x, y, lambda, {.scale = true}).df());
  }

  const auto best = scree::Ridge::cv(x, y, {}, {.scale = true});
  std::printf("lambda = %.1f\n", best.lambda());
  for (const int j : {2, 4, 5}) {
    const double coef = best.coef()(j), deviation = most.get(SCREE_PCA_SCALE)(j);
    std::printf("%-3s %5.2f per unit, %5.1f per standard deviation\n", diabetes_name(j), coef, coef * deviation);
  }

  const int known = 342, held = 100;
  const auto trained =
      scree::Ridge::cv(scree::rows(diabetes, known, 10), scree::rows(diabetes_progress, known, 1), {}, {.scale = true});
  const scree::Matrix predicted = trained.predict(scree::rows(diabetes + known * 10, held, 10));
  double mean = 0, model_error = 0, mean_error = 0;
  for (int i = 0; i < known; ++i) mean += y(i) / known;
  for (int i = 0; i < held; ++i) {
    model_error += std::pow(y(known + i) - predicted(i), 2) / held;
    mean_error += std::pow(y(known + i) - mean, 2) / held;
  }
  std::printf("mean squared error %.0f, against %.0f for the mean\n", model_error, mean_error);
}
