#include "edition_cases.hpp"

namespace diorama::test {
namespace {

std::string spoken_reply(WorldModel& world, const std::string& request) {
  std::string reply = ask(world, request);
  for (const Entity entity : must(world.entities())) {
    const std::string id = '"' + std::string(world.id(entity)) + '"';
    for (std::size_t at = 0; (at = reply.find(id)) != std::string::npos;) {
      reply.replace(at, id.size(), world.name(entity));
    }
  }
  std::erase(reply, '"');
  return reply;
}

void check_case(const EditionCase& one) {
  WorldModel first = manor();
  play(first, one.played);
  const std::string saved = must(write_progress(first));
  INFO(saved);

  WorldModel again = manor();
  CHECK(kinds(must(restore_memory(again, saved))).empty());
  CHECK(again.hash() == first.hash());

  WorldModel later = manor(one.edition);
  const std::uint64_t opened = later.hash();
  const RestoreReport report = must(restore_memory(later, saved));
  std::string messages;
  for (const RestoreNote& note : report.notes) messages += note.message + '\n';
  INFO(messages);
  CHECK(kinds(report) == one.notes);
  must(later.verify());
  for (const auto& [request, part] : one.replies) {
    INFO(request);
    CHECK_THAT(spoken_reply(later, request), Contains(part));
  }

  // The merged game is this edition's own from here on.
  WorldModel reopened = manor(one.edition);
  must(restore_memory(reopened, must(write_progress(later))));
  CHECK(reopened.hash() == later.hash());

  must(later.undo());
  CHECK(later.hash() == opened);
  CHECK(code_of(restore_memory(later, saved, {.strict = true})) ==
        (one.notes.empty() ? "ok" : "conflict"));
}

}  // namespace

void check_cases(const std::vector<EditionCase>& cases) {
  for (const EditionCase& one : cases) {
    DYNAMIC_SECTION(one.name) { check_case(one); }
  }
}

}  // namespace diorama::test
