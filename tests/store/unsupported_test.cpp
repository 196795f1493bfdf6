#ifndef DIORAMA_WITH_SQLITE

#include "diorama/store.hpp"
#include "support.hpp"

namespace diorama::test {

TEST_CASE("without SQLite a store is unsupported, and no file is made") {
  const ScratchFolder folder;
  const std::string path = folder.file("world.db");
  CHECK_FALSE(Store::available());
  CHECK(code_of(Store::create(path, must(new_world()))) == "unsupported");
  CHECK(code_of(Store::open(path)) == "unsupported");
  CHECK(code_of(Store::read(path)) == "unsupported");
  CHECK(std::filesystem::is_empty(folder.path()));
}

}  // namespace diorama::test

#endif
