// What the files of scenarios share.
#pragma once

#include <memory>

#include "proof/faults.hpp"
#include "proof/scenarios.hpp"

namespace scree_test {

using Scenarios = std::vector<Scenario>;

struct Data {
  std::string name;
  Matrix values;
  Array x;
  Array y;
  Matrix weights;
};

// Each part is brought to a size of at most 1, so that one tolerance suits them all.
Matrix in_a_row(std::initializer_list<Matrix> parts);

Matrix results_of(const Pca &pca);
Matrix results_of(const Ridge &ridge);
Matrix results_of(const Stream &stream);

template <auto fit, class Model, class... Arguments>
Matrix fitted(const Arguments &...arguments) {
  return results_of(Model(exposed<fit>, arguments...));
}

// Calls on options, models, streams, images and files.
void add_uses(Scenarios &all, const std::shared_ptr<const Data> &data);

// Collective calls in which faults strike one rank.
void add_groups(Scenarios &all, const std::shared_ptr<const Data> &data, int victim);

}  // namespace scree_test
