// Fits of a case by its way of delivery, with layouts, threads, batches and shares of the rows drawn from its seed.
#pragma once

#include <cstdint>

#include "proof/cases.hpp"

namespace scree_test {

Svd deliver_svd(Case &drawn, Index k);
Pca deliver_pca(Case &drawn, Index components, double variance);
Ridge deliver_ridge(Case &drawn, double lambda);
Ridge deliver_cv(Case &drawn, const Matrix &lambdas, std::int32_t method);

}  // namespace scree_test
