#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "diorama/progress.hpp"
#include "exec/serve.hpp"
#include "support.hpp"

namespace diorama::test {

/// What an author does to a source: each first text, which must be there, becomes the second.
using Rewrites = std::vector<std::pair<std::string, std::string>>;

inline std::string rewritten(std::string text, const Rewrites& rewrites) {
  for (const auto& [from, to] : rewrites) {
    const std::size_t at = text.find(from);
    if (at == std::string::npos) FAIL("the text lacks " << from);
    text.replace(at, from.size(), to);
  }
  return text;
}

inline WorldModel manor(const Rewrites& rewrites = {}) {
  static const std::string source = must(read_file(project_file("fixtures/manor.world.json")));
  return must(open_memory(rewritten(source, rewrites)));
}

/// The reply of `diorama exec` to one request.
inline std::string ask(WorldModel& world, std::string_view request) {
  exec::Session session{std::move(world)};
  std::string reply = exec::serve(session, request);
  world = std::move(session.world);
  return reply;
}

/// Makes each of a list of `diorama exec`'s requests, which must succeed.
inline void play(WorldModel& world, const std::vector<std::string>& requests) {
  for (const std::string& request : requests) {
    const std::string reply = ask(world, request);
    if (!reply.starts_with("{\"ok\"")) FAIL(request << " gave " << reply);
  }
}

/// The kind of each note, in order, with spaces between.
inline std::string kinds(const RestoreReport& report) {
  std::string words;
  for (const RestoreNote& note : report.notes) {
    words += (words.empty() ? "" : " ") + std::string(to_string(note.kind));
  }
  return words;
}

/// What the hash leaves out: the order of contents, overrides, and the ID counters.
std::string containment(const WorldModel& world);

}  // namespace diorama::test
