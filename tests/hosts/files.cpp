// Saving over a file in a shared project folder.
#include <grp.h>
#include <sys/stat.h>
#include <unistd.h>

#include <boost/test/unit_test.hpp>
#include <filesystem>
#include <fstream>
#include <string>

#include "hosts/jobs.hpp"
#include "unit/run/child.hpp"

namespace scree_test {
namespace {

namespace fs = std::filesystem;

struct EarlierFile {
  EarlierFile() {
    BOOST_REQUIRE(mkdtemp(folder.data()) != nullptr);
    fs::permissions(folder, fs::perms::all);
    path = folder + "/model";
    std::ofstream(path) << "old";
  }
  ~EarlierFile() { fs::remove_all(folder); }
  EarlierFile(const EarlierFile &) = delete;
  EarlierFile &operator=(const EarlierFile &) = delete;

  scree_status save() const { return scree_stream_save(Stream(2, 0), path.c_str()); }

  struct stat status() const {
    struct stat now{};
    BOOST_REQUIRE(stat(path.c_str(), &now) == 0);
    return now;
  }

  std::string folder = fs::temp_directory_path() / "scree-XXXXXX";
  std::string path;
};

boost::test_tools::assertion_result is_root(boost::unit_test::test_unit_id) { return geteuid() == 0; }

constexpr uid_t someone = 54321;
constexpr gid_t project = 54322;

bool become_someone(bool in_project) {
  return setgroups(in_project ? 1 : 0, &project) == 0 && setgid(someone) == 0 && setuid(someone) == 0;
}

BOOST_FIXTURE_TEST_SUITE(files, EarlierFile)

BOOST_AUTO_TEST_CASE(a_read_only_file_is_kept) {
  chmod(path.c_str(), 0444);
  BOOST_TEST(save() == SCREE_ERROR_IO);
  BOOST_TEST(scree_last_error() == "cannot save to " + path + ": the file is read-only");
  BOOST_TEST(fs::file_size(path) == 3U);
  BOOST_TEST(std::distance(fs::directory_iterator(folder), fs::directory_iterator()) == 1);
}

// Only root can make files of other users.
BOOST_AUTO_TEST_SUITE(of_others, *boost::unit_test::precondition(is_root))

BOOST_AUTO_TEST_CASE(one_that_the_caller_may_not_write_is_kept) {
  chmod(path.c_str(), 0644);
  BOOST_TEST(in_child([&] { return become_someone(false) && save() == SCREE_ERROR_IO; }) == 0);
  BOOST_TEST(fs::file_size(path) == 3U);
}

BOOST_AUTO_TEST_CASE(root_keeps_the_owner_and_a_member_keeps_the_group) {
  BOOST_REQUIRE(chown(path.c_str(), someone + 7, project) == 0 && chmod(path.c_str(), 0660) == 0);
  BOOST_TEST(save() == SCREE_OK);
  BOOST_TEST((status().st_uid == someone + 7 && status().st_gid == project));
  BOOST_TEST(in_child([&] { return become_someone(true) && save() == SCREE_OK; }) == 0);
  BOOST_TEST((status().st_gid == project && (status().st_mode & 0777) == 0660));
}

BOOST_AUTO_TEST_CASE(a_group_that_cannot_be_kept_passes_no_rights_on) {
  BOOST_REQUIRE(chown(path.c_str(), someone, project) == 0 && chmod(path.c_str(), 0660) == 0);
  BOOST_TEST(in_child([&] { return become_someone(false) && save() == SCREE_OK; }) == 0);
  BOOST_TEST((status().st_gid == someone && (status().st_mode & 0777) == 0600));
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace scree_test
