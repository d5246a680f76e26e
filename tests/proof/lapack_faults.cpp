#include "proof/lapack_faults.hpp"

#include <dlfcn.h>

#include <boost/preprocessor/repetition/enum.hpp>
#include <boost/preprocessor/repetition/enum_params.hpp>
#include <complex>
#include <map>
#include <tuple>

#define lapack_complex_float std::complex<float>
#define lapack_complex_double std::complex<double>
#include <lapacke.h>

namespace scree_test {

LapackFaults lapack_faults;

namespace {

std::map<std::string_view, std::atomic<bool>> has_failed;

template <class... Parameters>
std::tuple<Parameters...> parameters_of(lapack_int (*)(Parameters...));

template <class... Parameters>
lapack_int pass_on(std::string_view name, const char *symbol, Parameters... arguments) {
  const auto real = reinterpret_cast<lapack_int (*)(Parameters...)>(dlsym(RTLD_NEXT, symbol));
  if (!name.ends_with(lapack_faults.only) || !lapack_faults.fault.strikes()) return real(arguments...);
  has_failed.at(name) = true;
  if (lapack_faults.runs_first) real(arguments...);
  return 1;
}

}  // namespace

std::vector<std::string_view> routines_never_failed() {
  std::vector<std::string_view> names;
  for (const auto &[name, failed] : has_failed) {
    if (!failed) names.push_back(name);
  }
  return names;
}

// Defines LAPACKE_name_work with the `count` parameters of its declaration.
#define SCREE_PARAMETER(z, i, symbol) std::tuple_element_t<i, decltype(parameters_of(&::symbol))> argument##i
#define SCREE_INTERPOSE(name, count)                                                                          \
  [[maybe_unused]] const bool name##_is_listed = has_failed.try_emplace(#name).second;                        \
  extern "C" lapack_int LAPACKE_##name##_work(BOOST_PP_ENUM(count, SCREE_PARAMETER, LAPACKE_##name##_work)) { \
    return pass_on(#name, "LAPACKE_" #name "_work", BOOST_PP_ENUM_PARAMS(count, argument));                   \
  }

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
SCREE_INTERPOSE(dgesdd, 14)
SCREE_INTERPOSE(dgesvd, 14)
SCREE_INTERPOSE(dgesvj, 14)
SCREE_INTERPOSE(dpotrf, 5)
SCREE_INTERPOSE(dgetrf, 6)
SCREE_INTERPOSE(dgeqrf, 8)
SCREE_INTERPOSE(dgeqp3, 9)
SCREE_INTERPOSE(dorgqr, 9)
SCREE_INTERPOSE(dtpqrt, 12)
SCREE_INTERPOSE(dtpmqrt, 17)
SCREE_INTERPOSE(dsyev, 9)
SCREE_INTERPOSE(dsyevd, 11)
SCREE_INTERPOSE(dsytrd, 10)
SCREE_INTERPOSE(dsterf, 3)
SCREE_INTERPOSE(dstemr, 21)
SCREE_INTERPOSE(dstedc, 11)
SCREE_INTERPOSE(dormtr, 13)
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

}  // namespace scree_test
