// The data and the comparisons that the tests of scree.hpp share.
#pragma once

#include <boost/test/unit_test.hpp>
#include <cmath>
#include <scree/scree.hpp>

#include "iris.h"

using scree::Pca;
using scree::Ridge;
using scree::Stream;
using scree::View;
using Values = std::vector<double>;

// Three measurements of each flower, and the fourth as the target.
struct Flowers {
  View x = scree::strided(iris, IRIS_ROWS, 3, IRIS_COLS, 1);
  View y = scree::strided(iris + 3, IRIS_ROWS, 1, IRIS_COLS, 1);
  Values grid{0.1, 1, 10};
};

inline double distance(const View &a, const View &b) {
  BOOST_REQUIRE(a.rows == b.rows && a.cols == b.cols);
  double sum = 0;
  for (int64_t i = 0; i < a.rows; ++i) {
    for (int64_t j = 0; j < a.cols; ++j) sum += std::abs(a(i, j) - b(i, j));
  }
  return sum;
}

template <class Call>
scree_status status_of(const Call &call) {
  try {
    (void)call();
    return SCREE_OK;
  } catch (const scree::Error &error) {
    return error.status();
  }
}
