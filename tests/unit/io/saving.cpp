#include <sys/resource.h>

#include <boost/crc.hpp>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>

#include "unit/checks.hpp"
#include "unit/run/child.hpp"

BOOST_AUTO_TEST_SUITE(io)
BOOST_AUTO_TEST_SUITE(saving)

// Places in the header, and of the first field's row count.
constexpr std::size_t version_at = 8;
constexpr std::size_t length_at = 16;
constexpr std::size_t field_count_at = 24;
constexpr std::size_t first_rows_at = 40;

static void put(Bytes &bytes, std::size_t at, std::size_t width, std::uint64_t value) {
  for (std::size_t i = 0; i < width; ++i) bytes[at + i] = static_cast<unsigned char>(value >> (8 * i));
}

// With the length and checksum that the format asks for.
static Bytes sealed(Bytes bytes) {
  put(bytes, length_at, 8, bytes.size());
  boost::crc_32_type crc;
  crc.process_bytes(bytes.data(), bytes.size() - 4);
  put(bytes, bytes.size() - 4, 4, crc.checksum());
  return bytes;
}

class Folder {
 public:
  Folder() { BOOST_REQUIRE(mkdtemp(path_.data()) != nullptr); }
  Folder(const Folder &) = delete;
  Folder(Folder &&) = delete;
  Folder &operator=(const Folder &) = delete;
  Folder &operator=(Folder &&) = delete;
  ~Folder() { std::filesystem::remove_all(path_); }

  std::string operator/(const std::string &name) const { return path_ + '/' + name; }
  [[nodiscard]] Index files() const { return std::distance(std::filesystem::directory_iterator(path_), {}); }

 private:
  std::string path_ = std::filesystem::temp_directory_path() / "scree-XXXXXX";
};

static Bytes contents(const std::string &path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

// The four calls that each kind of object has, and a small example with every part filled.
template <class Owner>
struct Kind {
  using Object = typename Owner::Raw;
  Owner example;
  scree_status (*save)(const Object *, const char *);
  scree_status (*load)(const char *, Object **);
  scree_status (*write)(const Object *, void *, Index, Index *);
  scree_status (*read)(const void *, Index, Object **);

  void check_unreadable(const Bytes &bytes, Words words, Where where = Where::current()) const {
    const unsigned char none = 0;
    check_not_made<Object>([&](auto out) { return read(bytes.empty() ? &none : bytes.data(), std::ssize(bytes), out); },
                           SCREE_ERROR_FORMAT, words, where);
  }
};

static Problem small() { return ordinary({7, 3}, f64, 2); }

static Kind<Pca> pca_kind() {
  return {fit_pca(small().x, 2, 0, {{SCREE_OPT_SCALE, 1}, {SCREE_OPT_WHITEN, 1}, {SCREE_OPT_CURVE, 1}}), scree_pca_save,
          scree_pca_load, scree_pca_to_bytes, scree_pca_from_bytes};
}

static Kind<Ridge> ridge_kind() {
  const Settings settings{{SCREE_OPT_SCALE, 1}, {SCREE_OPT_STATISTICS, 1}, {SCREE_OPT_LEVERAGE, 1}};
  return {fit_ridge_cv(small().x, small().y, column({0.5, 4}), settings), scree_ridge_save, scree_ridge_load,
          scree_ridge_to_bytes, scree_ridge_from_bytes};
}

static Kind<Stream> stream_kind() {
  Stream stream(3, 2);
  stream.add(small().x, small().y, {}, 2);
  return {std::move(stream), scree_stream_save, scree_stream_load, scree_stream_to_bytes, scree_stream_from_bytes};
}

template <class Check>
static void for_each_kind(Check check_kind) {
  check_kind(pca_kind());
  check_kind(ridge_kind());
  check_kind(stream_kind());
}

template <class Owner>
static Owner reloaded(const Kind<Owner> &kind, const Owner &object) {
  const Bytes bytes = to_bytes(object);
  return Owner(kind.read, bytes.data(), std::ssize(bytes));
}

BOOST_AUTO_TEST_CASE(a_pca_model_comes_back_bit_for_bit) {
  const Kind<Pca> kind = pca_kind();
  const Pca loaded = reloaded(kind, kind.example);
  for (std::int32_t field = SCREE_PCA_COMPONENTS; field <= SCREE_PCA_CUMULATIVE; ++field)
    check_equal(loaded[field], kind.example[field]);
  check_equal(scree_pca_route(loaded), scree_pca_route(kind.example));
  check_equal(loaded.scores(small().x), kind.example.scores(small().x));
  check(loaded.distances(small().x) == kind.example.distances(small().x), "the distances are the same");
  check_equal(reloaded(kind, fit_pca(Matrix::filled(4, 2, 1), 0, 0.5)).count(), 0);
}

BOOST_AUTO_TEST_CASE(a_ridge_model_comes_back_bit_for_bit) {
  const Kind<Ridge> kind = ridge_kind();
  const Ridge loaded = reloaded(kind, kind.example);
  for (std::int32_t field = SCREE_RIDGE_COEF; field <= SCREE_RIDGE_LOO_RESIDUALS; ++field)
    check_equal(loaded[field], kind.example[field]);
  check_equal(scree_ridge_route(loaded), scree_ridge_route(kind.example));
  check_equal(loaded.predict(small().x), kind.example.predict(small().x));
  check_equal(loaded.predict_se(small().x), kind.example.predict_se(small().x));
}

BOOST_AUTO_TEST_CASE(lazy_and_absent_fields_stay_so) {
  for (const Shape shape : {Shape{3000, 5}, {6, 400}}) {
    const Problem problem = ordinary(shape, f64);
    const Ridge ridge = fit_ridge(problem.x, problem.y, 2);
    const Ridge loaded = reloaded(ridge_kind(), ridge);
    check_equal(loaded[SCREE_RIDGE_SHRINKAGE], ridge[SCREE_RIDGE_SHRINKAGE]);
    check_refused([&] { loaded[SCREE_RIDGE_R2]; }, SCREE_ERROR_VALUE, {"STATISTICS"});
  }
}

BOOST_AUTO_TEST_CASE(undefined_statistics_and_huge_variances_can_be_saved) {
  const Problem problem = ordinary({4, 6}, f64);
  const Ridge ridge = reloaded(ridge_kind(), fit_ridge(problem.x, problem.y, 0, {{SCREE_OPT_STATISTICS, 1}}));
  check(std::isnan(ridge[SCREE_RIDGE_RESIDUAL_VARIANCE][0]), "NaN comes back");
  const Pca huge = fit_pca(problem.x * 1e200L, 2);
  check_equal(reloaded(pca_kind(), huge)[SCREE_PCA_SINGULAR_VALUES], huge[SCREE_PCA_SINGULAR_VALUES]);
}

TYPED_TEST(a_stream_resumes_from_a_checkpoint) {
  Problem problem = ordinary({500, 4}, real);
  problem.x = real(problem.x + real.pick(1e9L, 1e3L));
  for (const Index saved : {0, 1, 203}) {
    Stream before(4, 1);
    before.add(problem.x.top(saved), problem.y.top(saved), {}, 10);
    Stream after = reloaded(stream_kind(), before);
    after.add(problem.x.rows_from(saved), problem.y.rows_from(saved));
    check_pca(after.pca(), problem, 4, real);
    check_line(after.ridge(1), reference_ridge(problem, 1), problem, real);
  }
}

BOOST_AUTO_TEST_CASE(a_file_holds_the_same_bytes_and_replaces_an_earlier_one) {
  const Folder folder;
  const std::string path = folder / "größe 2.scree";
  for_each_kind([&]<class Owner>(const Kind<Owner> &kind) {
    require(kind.save(kind.example, path.c_str()));
    check(contents(path) == to_bytes(kind.example), "the file holds the bytes");
    check(to_bytes(Owner(kind.load, path.c_str())) == contents(path), "loading and saving changes nothing");
    check_equal(folder.files(), 1);
  });
}

BOOST_AUTO_TEST_CASE(a_buffer_is_never_overrun_and_need_not_be_aligned) {
  for_each_kind([]<class Owner>(const Kind<Owner> &kind) {
    const Index needed = std::ssize(to_bytes(kind.example));
    Bytes room(static_cast<std::size_t>(needed + 2), 0xaa);
    Index size = 0;
    check_refused(kind.write(kind.example, room.data(), needed - 1, &size), SCREE_ERROR_SHAPE,
                  {std::to_string(needed)});
    check_equal(size, needed);
    require(kind.write(kind.example, &room[1], needed + 1, &size));
    check(room.front() == 0xaa && room.back() == 0xaa, "the bytes around are untouched");
    check(to_bytes(Owner(kind.read, &room[1], size)) == to_bytes(kind.example), "it reads from an odd address");
  });
}

BOOST_AUTO_TEST_CASE(every_truncation_and_every_flipped_byte_is_refused) {
  for_each_kind([](const auto &kind) {
    const Bytes good = to_bytes(kind.example);
    for (std::size_t at = 0; at < good.size(); ++at) {
      const Given given("byte", static_cast<Real>(at));
      kind.check_unreadable(Bytes(good.begin(), good.begin() + static_cast<Index>(at)), {});
      for (const unsigned mask : {0x01U, 0x80U, 0xffU}) {
        Bytes damaged = good;
        damaged[at] = static_cast<unsigned char>(damaged[at] ^ mask);
        kind.check_unreadable(damaged, {});
      }
    }
  });
}

BOOST_AUTO_TEST_CASE(the_header_and_checksum_are_as_documented) {
  unsigned char number = 0;
  for_each_kind([&](const auto &kind) {
    const Bytes bytes = to_bytes(kind.example);
    const Bytes start{0x89, 'S', 'C', 'R', 'E', 'E', '\r', '\n', 2, 0, 0, 0, ++number, 0, 0, 0};
    check(Bytes(bytes.begin(), bytes.begin() + std::ssize(start)) == start, "the signature, version and kind");
    check(sealed(bytes) == bytes, "the length and the CRC-32");
  });
}

BOOST_AUTO_TEST_CASE(a_false_size_is_refused_even_under_a_true_checksum) {
  for_each_kind([](const auto &kind) {
    for (const std::size_t at : {field_count_at, first_rows_at, first_rows_at + 8}) {
      for (const std::uint64_t size : {1000ULL, 1ULL << 32U, 1ULL << 61U, ~0ULL}) {
        Bytes bytes = to_bytes(kind.example);
        put(bytes, at, 8, size);
        kind.check_unreadable(sealed(bytes), {});
      }
    }
  });
}

BOOST_AUTO_TEST_CASE(saving_follows_a_link_and_keeps_permissions) {
  namespace fs = std::filesystem;
  const Folder folder;
  const std::string target = folder / "target";
  const std::string link = folder / "link";
  const fs::perms mode = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_read;
  std::ofstream(target).close();
  fs::permissions(target, mode);
  fs::create_symlink("target", link);
  const Pca pca = pca_kind().example;
  require(scree_pca_save(pca, link.c_str()));
  check(fs::is_symlink(link) && contents(target) == to_bytes(pca), "the link's target is replaced");
  check(fs::status(target).permissions() == mode, "the permissions stay");
}

BOOST_AUTO_TEST_CASE(the_message_names_the_cause) {
  for_each_kind([](const auto &kind) {
    const Bytes good = to_bytes(kind.example);
    const auto changed = [&](const std::function<void(Bytes &)> &change) {
      Bytes bytes = good;
      change(bytes);
      return bytes;
    };
    kind.check_unreadable(changed([](Bytes &bytes) { bytes.pop_back(); }), {"truncated"});
    kind.check_unreadable(changed([](Bytes &bytes) { bytes.push_back(0); }), {});
    kind.check_unreadable(changed([](Bytes &bytes) { ++bytes[bytes.size() - 12]; }), {"checksum"});
    kind.check_unreadable(changed([](Bytes &bytes) { bytes[version_at] = 3; }), {"version 3"});
    kind.check_unreadable(Bytes(200, 'a'), {"not", "Scree"});
  });
  pca_kind().check_unreadable(to_bytes(ridge_kind().example), {"ridge", "PCA"});
  ridge_kind().check_unreadable(to_bytes(stream_kind().example), {"stream", "ridge"});
  stream_kind().check_unreadable(to_bytes(pca_kind().example), {"PCA", "stream"});
}

BOOST_AUTO_TEST_CASE(bad_paths_and_null_arguments_are_refused) {
  const Folder folder;
  const std::string missing = folder / "missing/model";
  const std::string directory = folder / "directory";
  const std::string empty = folder / "empty";
  std::filesystem::create_directory(directory);
  std::ofstream(empty).close();
  for_each_kind([&]<class Owner>(const Kind<Owner> &kind) {
    using Object = typename Owner::Raw;
    const auto loading = [&](const char *path) { return [&kind, path](Object **out) { return kind.load(path, out); }; };
    Index size = 0;
    check_not_made<Object>(loading(missing.c_str()), SCREE_ERROR_IO, {missing});
    check_not_made<Object>(loading(directory.c_str()), SCREE_ERROR_IO, {directory});
    check_not_made<Object>(loading(empty.c_str()), SCREE_ERROR_FORMAT, {});
    check_not_made<Object>(loading(nullptr), SCREE_ERROR_NULL, {"path"});
    check_not_made<Object>([&](auto out) { return kind.read(nullptr, 100, out); }, SCREE_ERROR_NULL, {"buffer"});
    check_refused(kind.save(kind.example, missing.c_str()), SCREE_ERROR_IO, {missing});
    check_refused(kind.save(kind.example, directory.c_str()), SCREE_ERROR_IO, {directory});
    check_refused(kind.save(kind.example, nullptr), SCREE_ERROR_NULL, {"path"});
    check_refused(kind.save(nullptr, missing.c_str()), SCREE_ERROR_NULL, {});
    check_refused(kind.write(nullptr, nullptr, 0, &size), SCREE_ERROR_NULL, {});
    check_refused(kind.write(kind.example, nullptr, 0, nullptr), SCREE_ERROR_NULL, {"size"});
  });
  check_equal(folder.files(), 2);
}

// Past a limit on file size, a write fails as on a full disk, or, unless the signal is ignored, kills the process.
BOOST_AUTO_TEST_CASE(a_failed_or_killed_save_leaves_the_earlier_file_whole) {
  const Folder folder;
  const std::string path = folder / "model";
  require(scree_pca_save(pca_kind().example, path.c_str()));
  const Bytes earlier = contents(path);
  const Pca larger = fit_pca(ordinary({30, 30}, f64).x);
  const auto save_under_limit = [&](void (*handler)(int)) {
    return in_child([&] {
      const rlimit limit{.rlim_cur = 1000, .rlim_max = 1000};
      return std::signal(SIGXFSZ, handler) != SIG_ERR && setrlimit(RLIMIT_FSIZE, &limit) == 0 &&
             scree_pca_save(larger, path.c_str()) == SCREE_ERROR_IO;
    });
  };
  check_equal(save_under_limit(SIG_IGN), 0);
  check(contents(path) == earlier, "the file survives a failed write");
  check_equal(folder.files(), 1);

  const int killed = save_under_limit([](int) { static_cast<void>(std::raise(SIGKILL)); });
  check(WIFSIGNALED(killed) && WTERMSIG(killed) == SIGKILL, "the child was killed while it wrote");
  check(contents(path) == earlier, "the file survives a kill");
  require(scree_pca_save(larger, path.c_str()));
  check(contents(path) == to_bytes(larger), "a later save succeeds");
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE_END()
