#include "check/wording.hpp"

#include <algorithm>

#include "diorama/loader.hpp"
#include "excerpt.hpp"
#include "fail.hpp"
#include "formats/source_notes.hpp"

namespace diorama::checking {
namespace {

constexpr std::string_view kDigits = "0123456789";
constexpr std::string_view kLostName = "an unnamed thing";

bool is_word_character(char c) noexcept {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
         static_cast<unsigned char>(c) >= 0x80;
}

bool has_digit(std::string_view word) noexcept {
  return word.find_first_of(kDigits) != std::string_view::npos;
}

// Whether `word` may be the ID of an entity that a pack created and then rolled back. A word in
// quotes is the author's own text.
bool may_be_lost_id(std::string_view before, std::string_view word, const WorldModel& world) {
  return is_id(word, world.id_style()) && !world.by_id(word) &&
         std::ranges::count(before, '"') % 2 == 0;
}

// Whether `word` is such an ID of a nameless thing, as in `o04: moving.direction: ...`.
bool is_lost_nameless(std::string_view before, std::string_view word, std::string_view after,
                      const WorldModel* world) {
  if (world == nullptr || !(before.empty() || before.ends_with(": ")) ||
      !may_be_lost_id(before, word, *world)) {
    return false;
  }
  const bool of_field =
      after.starts_with(": ") && world->registry().find_trait(after.substr(2, after.find('.') - 2));
  return of_field || (has_digit(word) && (after.starts_with(": ") || after.starts_with(' ')));
}

// Whether `word`, between these texts, is the ID in `brass lamp (i01)`.
bool is_id_after_name(std::string_view before, std::string_view word, std::string_view after,
                      const WorldModel* world) {
  if (!before.ends_with(" (") || !after.starts_with(')')) return false;
  if (world == nullptr) return is_id(word, IdStyle::wide) && has_digit(word);
  // Before another bracket it is part of a name.
  if (may_be_lost_id(before, word, *world))
    return !after.starts_with(") (") &&
           (has_digit(word) || after.starts_with("):") || after.starts_with(") is "));
  const Entity entity = world->by_id(word);
  return entity && before.substr(0, before.size() - 2).ends_with(excerpt(world->name(entity)));
}

// The nameless entity that `word` stands for. Some IDs are English words too, such as "are".
Entity nameless_called(std::string_view before, std::string_view word, const WorldModel* world) {
  const Entity entity = world != nullptr ? world->by_id(word) : Entity{};
  if (!entity || has_name(*world, entity) || before.ends_with('"')) return {};
  return before.empty() || has_digit(word) ? entity : Entity{};
}

// Takes `monster (o04): ` off the front of a problem, and gives what to call that entity.
std::string take_lost_subject(std::string_view& problem, const WorldModel& world) {
  const std::string_view subject = problem.substr(0, problem.find(": "));
  const std::string_view rest = problem.substr(subject.size());
  const std::size_t bracket = subject.rfind(" (");
  const bool lost =
      bracket != std::string_view::npos && subject.ends_with(')')
          ? may_be_lost_id({}, subject.substr(bracket + 2, subject.size() - bracket - 3), world)
          : is_lost_nameless({}, subject, rest, &world);
  if (!lost || rest.empty()) return {};
  problem = rest.substr(2);
  return std::string(bracket != std::string_view::npos ? subject.substr(0, bracket) : kLostName);
}

std::string_view way_out(ErrorCode code, std::string_view problem) noexcept {
  const auto says = [&](std::string_view words) {
    return problem.find(words) != std::string_view::npos;
  };
  if (says("no pack \""))
    return "correct its name in \"packs\", or check with a program that supplies the pack";
  if (says("prototype \"") && code == ErrorCode::not_found)
    return "correct the ref, or define the prototype under \"prototypes\"";
  if (says("means nothing here")) return "correct its spelling, or take it out";
  if (says(": it is required")) return "give it a value";
  switch (code) {
    case ErrorCode::not_found:
      return "use the key or the name of an entity in this file, or add the one that is meant";
    case ErrorCode::ambiguous:
      return "give the one that is meant a \"key\", and use that";
    case ErrorCode::cycle:
      return "take out one step of the loop";
    case ErrorCode::id_overflow:
      return R"(add "ids": "wide" at the top of the file)";
    case ErrorCode::unknown_trait:
      return R"(correct its spelling, define it under "traits", or add its pack to "packs")";
    case ErrorCode::unknown_field:
      return "correct its spelling, or add the field to the trait's schema";
    case ErrorCode::conflict:
      return "change one of the two";
    case ErrorCode::limit:
      return "make it smaller, or raise that limit in the program that opens the story";
    case ErrorCode::io:
      return "correct the path, or put the file there";
    default:
      return "change what is written here so that it keeps that rule";
  }
}

}  // namespace

std::string without_ids(std::string_view message, const WorldModel* world) {
  std::string said;
  while (!message.empty()) {
    const auto size = std::ranges::find_if_not(message, is_word_character) - message.begin();
    const std::string_view word =
        message.substr(0, std::max<std::size_t>(1, static_cast<std::size_t>(size)));
    message.remove_prefix(word.size());
    if (is_id_after_name(said, word, message, world)) {
      said.resize(said.size() - 2);
      message.remove_prefix(1);
    } else if (const Entity nameless = nameless_called(said, word, world)) {
      said += label(*world, nameless);
    } else if (is_lost_nameless(said, word, message, world)) {
      said += kLostName;
    } else {
      said += word;
    }
  }
  return said;
}

Finding error_finding(const Error& error, const WorldModel* world, Entity entity) {
  const formats::Located parts = formats::split_message(error);
  Finding finding{.code = std::string(
                      error.code() == ErrorCode::bad_save ? "malformed" : to_string(error.code())),
                  .file = std::string(parts.file),
                  .position = error.position(),
                  .fix = std::string(way_out(error.code(), parts.problem))};
  std::string_view problem = parts.problem;
  if (world != nullptr && world->exists(entity)) {
    finding.entity = entity;
    finding.name = label(*world, entity);
    // It may have had no name yet when the problem was found.
    for (const std::string& subject : {world->describe(entity), std::string(world->id(entity))}) {
      if (problem.starts_with(subject + ": ")) problem.remove_prefix(subject.size() + 2);
    }
  } else if (world != nullptr) {
    finding.name = take_lost_subject(problem, *world);
  }
  finding.message = without_ids(problem, world);
  return finding;
}

}  // namespace diorama::checking
