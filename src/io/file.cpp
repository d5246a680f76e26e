#include "io/file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <random>
#include <string>

namespace scree::core {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_io(const char *action, const char *path, int code = errno) {
  fail(SCREE_ERROR_IO, "cannot ", action, " ", path, ": ", std::generic_category().message(code));
}

class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  ~Descriptor() {
    if (number_ >= 0) ::close(number_);
  }
  Descriptor(const Descriptor &) = delete;
  Descriptor &operator=(const Descriptor &) = delete;

  int get() const { return number_; }
  bool close() { return ::close(std::exchange(number_, -1)) == 0; }

 private:
  int number_;
};

// Repeats a read or a write until the bytes are done or the file ends. Returns how many were done, or -1.
template <class Byte, class Call>
Index transfer(Call call, const Descriptor &file, std::span<Byte> bytes) {
  std::size_t done = 0;
  while (done < bytes.size()) {
    const ssize_t count = call(file.get(), &bytes[done], bytes.size() - done, static_cast<off_t>(done));
    if (count == 0) break;
    if (count < 0 && errno != EINTR) return -1;
    done += std::max<ssize_t>(count, 0);
  }
  return static_cast<Index>(done);
}

// A link keeps pointing where it did: the file that it names is the one replaced.
fs::path behind_links(fs::path path) {
  std::error_code not_a_link;
  for (int depth = 0; depth < 40; ++depth) {
    const fs::path next = fs::read_symlink(path, not_a_link);
    if (not_a_link) break;
    path = path.parent_path() / next;
  }
  return path;
}

// A rename needs only the right to write the folder, so it would replace a file that was made read-only to keep it.
void require_replaceable(const fs::path &target, const struct stat &earlier, const char *path) {
  require(S_ISREG(earlier.st_mode), SCREE_ERROR_IO, "cannot save to ", path, ": not a regular file");
  require((earlier.st_mode & 0222) != 0, SCREE_ERROR_IO, "cannot save to ", path, ": the file is read-only");
  if (::faccessat(AT_FDCWD, target.c_str(), W_OK, AT_EACCESS) != 0) fail_io("save to", path);
}

// Only root can keep another's ownership, and only a member can keep a group. Some file systems have neither.
void copy_permissions(const struct stat &earlier, const Descriptor &file) {
  const bool same_group = ::fchown(file.get(), earlier.st_uid, earlier.st_gid) == 0 ||
                          ::fchown(file.get(), static_cast<uid_t>(-1), earlier.st_gid) == 0;
  // The members of another group were among the others before, and gain nothing.
  const mode_t group = same_group ? earlier.st_mode & S_IRWXG : (earlier.st_mode & S_IRWXO) << 3;
  ::fchmod(file.get(), (earlier.st_mode & (S_IRWXU | S_IRWXO)) | group);
}

}  // namespace

void save_record(const Record &record, const char *path) {
  require(path != nullptr, SCREE_ERROR_NULL, "path is NULL");
  const Bytes bytes = record.to_bytes();
  const fs::path target = behind_links(path);
  const fs::path folder = target.has_parent_path() ? target.parent_path() : ".";
  struct stat earlier{};
  const bool replacing = ::stat(target.c_str(), &earlier) == 0;
  if (replacing) require_replaceable(target, earlier, path);

  // The name is random, because ranks on different hosts may share a process id and a folder.
  std::random_device entropy;
  const fs::path draft = folder / (".scree-" + std::to_string(entropy()) + "-" + std::to_string(entropy()) + ".tmp");
  Descriptor file(::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, replacing ? 0600 : 0666));
  if (file.get() < 0) fail_io("create a file beside", path);
  if (replacing) copy_permissions(earlier, file);
  if (transfer(::pwrite, file, std::span(bytes)) != std::ssize(bytes) || ::fsync(file.get()) != 0 || !file.close() ||
      std::rename(draft.c_str(), target.c_str()) != 0) {
    const int code = errno;
    ::unlink(draft.c_str());
    fail_io("write", path, code);
  }
  // Makes the new name survive a power cut. The file is already in place, so a refusal here is not a failure.
  const Descriptor entry(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (entry.get() >= 0) ::fsync(entry.get());
}

Record load_record(const char *path, Kind kind) {
  require(path != nullptr, SCREE_ERROR_NULL, "path is NULL");
  // Without O_NONBLOCK, opening a pipe would wait for a writer.
  const Descriptor file(::open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status{};
  if (file.get() < 0 || ::fstat(file.get(), &status) != 0) fail_io("open", path);
  require(S_ISREG(status.st_mode), SCREE_ERROR_IO, "cannot load ", path, ": not a regular file");

  const auto read_first = [&](Index count) {
    Bytes bytes(count);
    const Index done = transfer(::pread, file, std::span(bytes));
    if (done < 0) fail_io("read", path);
    bytes.resize(done);
    return bytes;
  };
  Record::check_header(read_first(Record::kHeaderBytes), status.st_size, kind, path);
  return Record::from_bytes(read_first(status.st_size), kind, path);
}

}  // namespace scree::core
