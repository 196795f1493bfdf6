#include "diorama/progress.hpp"
#include "support.hpp"

#ifndef _WIN32
#include <sys/stat.h>
#include <unistd.h>
#endif

// What writing a file must leave alone.

namespace diorama::test {

namespace fs = std::filesystem;

TEST_CASE("a save never replaces a source, a pack or a database") {
  const ScratchFolder folder;
  const WorldModel world = must(new_world());
  const std::string path = folder.file("slot");
  for (const std::string_view kept :
       {"// Mine.\n{\"entities\": [], \"diorama\": 1,}", R"({"diorama_pack": 1, "pack": "p"})",
        "SQLite format 3", R"({"diorama": 1 "entities")"}) {
    must(write_file(path, kept));
    CHECK(code_of(save(world, path)) == "conflict");
    CHECK(code_of(save_progress(world, path)) == "conflict");
    CHECK(must(read_file(path)) == kept);
  }
  for (const std::string_view replaced :
       {"", "damaged", R"({ "checksum": "", "diorama_save": 2})"}) {
    must(write_file(path, replaced));
    must(save(world, path));
    must(save_progress(world, path));
    CHECK(must(read_file(path)) == must(write_progress(world)));
  }
}

TEST_CASE("a read-only file is not replaced") {
  const ScratchFolder folder;
  must(write_file(folder.file("slot"), "old"));
  fs::permissions(folder.file("slot"), fs::perms::owner_read);
  CHECK(code_of(write_file(folder.file("slot"), "new")) == "io");
  CHECK(must(read_file(folder.file("slot"))) == "old");
  CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 1);
}

#ifndef _WIN32

TEST_CASE("a write follows links, even to a file that is not there yet") {
  const ScratchFolder folder;
  fs::create_directory(folder.path() / "cloud");
  fs::create_symlink("cloud/latest", folder.path() / "slot");
  fs::create_symlink("game", folder.path() / "cloud/latest");
  must(write_file(folder.file("slot"), "played"));
  CHECK((fs::is_symlink(folder.path() / "slot") && fs::is_symlink(folder.path() / "cloud/latest")));
  CHECK(must(read_file(folder.file("cloud/game"))) == "played");

  fs::create_symlink("loop", folder.path() / "loop");
  fs::create_symlink("unmounted/game", folder.path() / "away");
  CHECK(code_of(write_file(folder.file("loop"), "played")) == "io");
  CHECK(code_of(write_file(folder.file("away"), "played")) == "io");
  CHECK((fs::is_symlink(folder.path() / "loop") && fs::is_symlink(folder.path() / "away")));
}

TEST_CASE("a write keeps the file's owner and permissions") {
  const ScratchFolder folder;
  const std::string path = folder.file("slot");
  must(write_file(path, "old"));
  // Only root can give a file away.
  const uid_t owner = geteuid() == 0 ? 1234 : geteuid();
  const gid_t group = geteuid() == 0 ? 5678 : getegid();
  REQUIRE((chown(path.c_str(), owner, group) == 0 && chmod(path.c_str(), 0640) == 0));
  must(write_file(path, "new"));
  struct stat status {};
  REQUIRE(stat(path.c_str(), &status) == 0);
  CHECK((status.st_uid == owner && status.st_gid == group && (status.st_mode & 0777U) == 0640));
}

#endif

}  // namespace diorama::test
