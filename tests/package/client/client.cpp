// The fit of client.c.
#include <cstdio>
#include <scree/scree.hpp>

int main() {
  const double x[] = {1, 2, 3}, y[] = {2, 4, 6};
  const auto ridge = scree::Ridge::fit(scree::rows(x, 3, 1), scree::rows(y, 3, 1), 2);
  std::printf("slope %.6f\n", ridge.coef()(0));
}
