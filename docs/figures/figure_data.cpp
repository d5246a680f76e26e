// Prints the numbers behind the tutorial's pictures, as the gnuplot data blocks and variables that tutorial.gp draws.
#include <cmath>
#include <iostream>
#include <scree/scree.hpp>

#include "diabetes.h"
#include "iris.h"

namespace {

// The arrays side by side.
void block(const std::string &name, std::initializer_list<scree::View> arrays) {
  std::cout << '$' << name << " << END\n";
  for (int64_t i = 0; i < arrays.begin()->rows; ++i) {
    for (const scree::View &array : arrays) {
      for (int64_t j = 0; j < array.cols; ++j) std::cout << array(i, j) << ' ';
    }
    std::cout << '\n';
  }
  std::cout << "END\n";
}

scree::View transposed(const scree::View &a) {
  return scree_strided(a.data, a.type, a.cols, a.rows, a.col_stride, a.row_stride);
}

void iris_figures() {
  const scree::View lengths = scree::strided(iris, IRIS_ROWS, 2, IRIS_COLS, 2);  // of sepals and petals
  const auto plane = scree::Pca::fit(lengths);
  const scree::Field mean = plane.get(SCREE_PCA_MEAN);
  block("lengths", {lengths, plane.scores(lengths)});
  block("axes", {plane.components(), plane.variance(), plane.variance_ratio()});
  std::cout << "mean_x = " << mean(0) << "; mean_y = " << mean(1) << '\n';

  const scree::View x = scree::rows(iris, IRIS_ROWS, IRIS_COLS);
  const auto pca = scree::Pca::fit(x);
  block("scores", {pca.scores(x)});
  block("shares", {pca.variance_ratio()});
}

void diabetes_figures() {
  const scree::View x = scree::rows(diabetes, DIABETES_ROWS, DIABETES_COLS);
  const scree::View y = scree::rows(diabetes_progress, DIABETES_ROWS, 1);
  const scree::Options scaled{.scale = true};

  const auto pca = scree::Pca::fit(x, 0, 0, scaled);
  block("curve", {pca.variance_ratio(), pca.get(SCREE_PCA_CUMULATIVE)});
  std::cout << "k80 = " << pca.truncate(0, 0.80).size() << '\n';

  for (const int lambda : {1, 10, 100, 1000}) {
    const auto ridge = scree::Ridge::fit(x, y, lambda, scaled);
    const std::string tag = std::to_string(lambda);
    block("shrinkage" + tag, {ridge.get(SCREE_RIDGE_SINGULAR_VALUES), ridge.get(SCREE_RIDGE_SHRINKAGE)});
    std::cout << "df" << tag << " = " << ridge.df() << '\n';
  }

  std::vector<double> grid;
  for (int step = -16; step <= 32; ++step) grid.push_back(std::pow(10.0, step / 8.0));
  const scree::Ridge::Path path = scree::Ridge::path(x, y, grid, scaled);
  block("path", {grid, scree::Ridge::cv(x, y, grid, scaled).get(SCREE_RIDGE_CV_ERROR), transposed(path.coef)});
  block("deviations", {pca.get(SCREE_PCA_SCALE)});
  std::cout << "best = " << scree::Ridge::cv(x, y, {}, scaled).lambda() << "\nnames = \"";
  for (int j = 0; j < DIABETES_COLS; ++j) std::cout << diabetes_name(j) << ' ';
  std::cout << "\"\n";
}

}  // namespace

int main() try {
  iris_figures();
  diabetes_figures();
} catch (const std::exception &error) {
  std::cerr << error.what() << '\n';
  return 1;
}
