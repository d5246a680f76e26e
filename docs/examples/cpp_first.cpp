#include <cstdio>
#include <scree/scree.hpp>

#include "diabetes.h"

int main() try {
  const scree::View x = scree::rows(diabetes, 442, 10);
  const scree::View y = scree::rows(diabetes_progress, 442, 1);

  const auto pca = scree::Pca::fit(x, 0, 0.9, {.scale = true});
  const scree::Matrix scores = pca.scores(x);
  std::printf("%d components, first score %.3f\n", static_cast<int>(pca.size()), scores(0, 0));

  const auto ridge = scree::Ridge::cv(x, y, {}, {.scale = true, .statistics = true});
  std::printf("lambda %.1f, R2 %.3f\n", ridge.lambda(), ridge.get(SCREE_RIDGE_R2)(0));
} catch (const std::exception &error) {
  std::puts(error.what());
  return 1;
}
