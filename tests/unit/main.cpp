#define BOOST_TEST_MODULE scree
#include <boost/test/unit_test.hpp>
