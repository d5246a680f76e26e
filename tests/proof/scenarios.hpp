// Uses of Scree that between them reach every entry point that can fail, and every route.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "support/handles.hpp"

namespace scree_test {

struct Scenario {
  std::string name;
  // Makes its calls `exposed`, frees all that it made, and returns its results in a row or throws their Refusal.
  std::function<Matrix()> run;
};

const std::vector<Scenario> &scenarios();

}  // namespace scree_test
