#include "transcript.hpp"

#include <algorithm>

#include "diorama/loader.hpp"
#include "fail.hpp"

namespace diorama::fiction {
namespace {

// A rule may play a turn in another world, such as a fork.
thread_local Transcript* innermost_transcript = nullptr;

}  // namespace

Transcript::Transcript(const WorldModel& world, const Luck& luck)
    : world_(world), luck_(luck), outer_(innermost_transcript) {
  if (of(world) != nullptr) fail(ErrorCode::busy, "a turn cannot begin inside another");
  Loader::tally(world) = 0;
  innermost_transcript = this;
}

Transcript::~Transcript() { innermost_transcript = outer_; }

Transcript* Transcript::of(const WorldModel& world) noexcept {
  Transcript* transcript = innermost_transcript;
  while (transcript != nullptr && &transcript->world_ != &world) transcript = transcript->outer_;
  return transcript;
}

Transcript::Speaker::Speaker(Transcript* transcript, const Value& rule) noexcept
    : transcript_(transcript),
      outer_(transcript != nullptr ? std::exchange(transcript->speaker_, &rule) : nullptr) {}

Transcript::Speaker::~Speaker() {
  if (transcript_ != nullptr) transcript_->speaker_ = outer_;
}

Transcript::Mute::Mute(const WorldModel& world, bool mutes) noexcept
    : transcript_(mutes ? of(world) : nullptr) {
  if (transcript_ != nullptr) ++transcript_->mutes_;
}

Transcript::Mute::~Mute() {
  if (transcript_ != nullptr) --transcript_->mutes_;
}

std::size_t Transcript::position() const noexcept { return Loader::tally(world_); }

void Transcript::record(TurnEvent::Kind kind, Value text, std::vector<Entity> entities) {
  if (is_muted()) return;
  constexpr std::size_t kUsualEvents = 8;
  if (events_.empty()) events_.reserve(kUsualEvents);
  events_.resize(position());
  events_.push_back(
      {kind, stage_, speaker_ != nullptr ? *speaker_ : "", std::move(text), std::move(entities)});
  Loader::tally(world_) = events_.size();
}

void Transcript::note_firing_at(std::size_t position) {
  if (is_muted()) return;
  note_firing();
  std::rotate(events_.begin() + static_cast<std::ptrdiff_t>(position), events_.end() - 1,
              events_.end());
}

Value Transcript::next_chance(const Value& rule) {
  // A rule's chances come one after another, unless it sets off others.
  const auto taken = std::find_if(chances_.rbegin(), chances_.rend(),
                                  [&](const auto& each) { return each.first == rule; });
  if (taken != chances_.rend()) return fmt::format("{}*{}", rule.as_string(), ++taken->second);
  chances_.emplace_back(rule, 1);
  return rule;
}

std::vector<TurnEvent> Transcript::take() {
  events_.resize(position());
  return std::move(events_);
}

}  // namespace diorama::fiction
