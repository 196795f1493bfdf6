#include <algorithm>
#include <charconv>
#include <unordered_set>

#include "digits.hpp"
#include "diorama/progress.hpp"
#include "fail.hpp"
#include "formats/definition_codec.hpp"
#include "formats/formats.hpp"
#include "json/checksum.hpp"

namespace diorama::editions {
namespace {

std::vector<Json> row_of(Json row, std::size_t least, std::size_t most = SIZE_MAX) {
  std::vector<Json> items;
  for (const Json item : row.items()) items.push_back(item);
  if (items.size() < least || items.size() > most) row.reject("this list has the wrong length");
  return items;
}

std::size_t number_below(Json json, std::size_t end) {
  const auto number = static_cast<std::uint64_t>(json.integer());
  if (number >= end) json.reject(fmt::format("expected a number below {}", end));
  return static_cast<std::size_t>(number);
}

template <class Digest>
std::vector<Digest> read_digests(Json json, std::string_view digits, std::size_t length) {
  if (digits.size() % length != 0 || digits.find_first_not_of(kDigits) != std::string::npos) {
    json.reject(
        fmt::format("each digest here is {} letters, digits, dashes or underscores", length));
  }
  std::vector<Digest> digests(digits.size() / length);
  for (std::size_t i = 0; i < digits.size(); ++i) {
    const auto digit = static_cast<Digest>(kDigits.find(digits[i]));
    digests[i / length] |= static_cast<Digest>(digit << (i % length * kDigitBits));
  }
  return digests;
}

std::vector<Fingerprint> read_fingerprints(Json json) {
  return read_digests<Fingerprint>(json, json.text(), kFingerprintLength);
}

void add_shared_entries(Json where, const Entry& both, Edit& edit) {
  if (!is_map(both) || !is_map(edit.was) || !is_map(edit.now)) {
    where.reject(R"("both" is a map, and so are "was" and "now" beside it)");
  }
  for (Value* map : {&*edit.was, &*edit.now}) {
    std::vector<Member> entries(both->members().begin(), both->members().end());
    entries.insert(entries.end(), map->members().begin(), map->members().end());
    *map = Value::map(std::move(entries));
  }
}

class ProgressReader {
 public:
  ProgressReader(Json root, const Limits& limits)
      : root_(root), most_entities_(limits.entities), twins_left_(limits.entities) {}

  ProgressSave read() && {
    progress_.story = formats::read_story(root_);
    progress_.ids = formats::read_id_style(root_);
    read_definitions();
    read_entities_of_story();
    read_made();
    read_likenesses();
    read_places();
    for (const JsonMember changes : root_["changed"].members()) read_changes(changes);
    read_whole();
    return std::move(progress_);
  }

 private:
  [[nodiscard]] std::size_t count() const noexcept { return saved_count_ + progress_.made.size(); }
  [[nodiscard]] Entity saved_entity(Json json) const {
    return label_at(number_below(json, saved_count_));
  }
  [[nodiscard]] Entity label(Json json) const { return label_at(number_below(json, count())); }
  [[nodiscard]] Entity label_or_none(Json json) const {
    return json.is_null() ? Entity{} : label(json);
  }
  [[nodiscard]] Entity label(std::string_view digits) const {
    std::size_t position = SIZE_MAX;
    std::from_chars(digits.data(), digits.data() + digits.size(), position);
    if (position >= count() || std::to_string(position) != digits) {
      fail(ErrorCode::bad_save, "no entity has the number \"{}\"", digits);
    }
    return label_at(position);
  }

  void read_definitions() {
    for (const Json pack : root_["packs"].items())
      progress_.packs.push_back(formats::read_pack(pack));
    for (const JsonMember digest : root_["replaced"].members()) (void)digest.value.string();
    progress_.replaced = root_["replaced"].value();
    for (const Json version : root_["versions"].items()) {
      const std::vector<Json> row = row_of(version, 3, 3);
      const auto origin = std::ranges::find(kOrigins, row[1].string());
      if (origin == kOrigins.end()) row[1].reject(R"(expected "story", "play" or "former")");
      progress_.versions.push_back({formats::read_prototype(row[0].string(), row[2]),
                                    static_cast<Version::Origin>(origin - kOrigins.begin())});
    }
  }

  void read_saved_entity(std::string_view type, Json json) {
    SavedEntity added{label_at(progress_.entities.size()), std::string(type)};
    if (json.is(JsonKind::string)) {
      added.name = json.string();
    } else {
      std::vector<Json> row = row_of(json, 2, 4);
      row.resize(4);
      added.name = row[0].string();
      if (!row[1].is_null()) added.place = saved_entity(row[1]);
      added.key = row[2].text();
      added.proto = row[3].text();
    }
    progress_.entities.push_back(std::move(added));
  }

  void read_entities_of_story() {
    const Json entities = root_.required("cast");
    for (const Json of_type : entities.items()) saved_count_ += row_of(of_type, 1).size() - 1;
    for (const Json of_type : entities.items()) {
      const std::vector<Json> row = row_of(of_type, 1);
      for (const Json json : std::span(row).subspan(1)) read_saved_entity(row[0].string(), json);
    }
  }

  void read_made() {
    std::unordered_set<std::string_view> ids;
    for (const Json made : root_["made"].items()) {
      const std::vector<Json> row = row_of(made, 3, 3);
      const std::string_view id = row[0].string();
      if (id_number(id) == 0 || !ids.insert(id).second) {
        row[0].reject(fmt::format("\"{}\" is not an ID, or is given twice", id));
      }
      progress_.made.push_back({label_at(count()), std::string(id), std::string(row[1].string()),
                                std::string(row[2].string())});
    }
  }

  void read_twins(Json json, std::vector<bool>& twinned) {
    const std::vector<Json> row = row_of(json, 3);
    if (row.size() % 2 == 0) json.reject("each twin in the cast needs a position");
    Twins& twins = progress_.twins.emplace_back();
    for (const Json item : row[0].items()) {
      if (item.is(JsonKind::string) || twins.fingerprints.empty()) {
        const std::vector<Fingerprint> fingerprint = read_fingerprints(item);
        if (fingerprint.size() != 1) item.reject("expected one look");
        twins.fingerprints.push_back({fingerprint.front()});
      } else {
        twins.fingerprints.back().count = number_below(item, UINT32_MAX);
      }
    }
    for (const Twins::Run& run : twins.fingerprints) {
      if (run.count > twins_left_) {
        json.reject(ErrorCode::limit,
                    fmt::format("these pass the limit entities ({})", most_entities_));
      }
      twins_left_ -= run.count;
    }
    const std::size_t total = twins.count();
    for (std::size_t i = 1; i < row.size(); i += 2) {
      const Twins::Listed member{saved_entity(row[i]), number_below(row[i + 1], total)};
      SavedEntity& twin = progress_.entities[position_of(member.saved_entity)];
      const bool follows =
          twins.entities.empty() ||
          (member.position > twins.entities.back().position &&
           twin.place == progress_.entities[position_of(twins.entities.back().saved_entity)].place);
      if (!follows || twin.keyed() || twinned[position_of(member.saved_entity)]) {
        row[i].reject("twins are keyless, in one place, in order, and listed once");
      }
      twinned[position_of(member.saved_entity)] = true;
      twin.shared = true;
      twins.entities.push_back(member);
    }
  }

  template <class Digest>
  void read_for_each_twin(std::string_view key, std::vector<Digest> Twins::*digests,
                          std::size_t length) {
    for (const Json json : root_[key].items()) {
      const std::vector<Json> row = row_of(json, 2, 2);
      Twins& twins = progress_.twins[number_below(row[0], progress_.twins.size())];
      twins.*digests = read_digests<Digest>(row[1], row[1].text(), length);
      if ((twins.*digests).size() != twins.count() || twins.count() > kMostTwinsDescribed) {
        row[1].reject(
            fmt::format("expected one for each twin, of at most {}", kMostTwinsDescribed));
      }
    }
  }

  void read_clues(Json json) {
    std::string_view rest = json.text();
    for (std::size_t i = 0; !rest.empty(); ++i) {
      const std::string_view word = rest.substr(0, rest.find(' '));
      rest.remove_prefix(std::min(word.size() + 1, rest.size()));
      if (i >= saved_count_ || word.size() > kMostClues * kClueLength)
        json.reject(fmt::format("each of the cast has at most {} clues", kMostClues));
      if (word.empty()) continue;
      progress_.entities[i].clues =
          read_digests<Clue>(json, word == kNoClues ? "" : word, kClueLength);
    }
  }

  void read_likenesses() {
    const std::vector<Fingerprint> fingerprints = read_fingerprints(root_["looks"]);
    if (fingerprints.size() != saved_count_) root_.reject("each of the cast needs one look");
    for (std::size_t i = 0; i < saved_count_; ++i)
      progress_.entities[i].fingerprint = fingerprints[i];
    for (const Json shared : root_["shared"].items()) {
      progress_.entities[position_of(saved_entity(shared))].shared = true;
    }
    std::vector<bool> twinned(saved_count_);
    for (const Json twins : root_["twins"].items()) read_twins(twins, twinned);
    read_for_each_twin("outlines", &Twins::outlines, kFingerprintLength);
    read_for_each_twin("sketches", &Twins::similarities, kSimilarityLength);
    for (const Json json : root_["elsewhere"].items()) {
      const std::vector<Json> row = row_of(json, 2, 2);
      progress_.entities[position_of(saved_entity(row[0]))].elsewhere = read_fingerprints(row[1]);
    }
    read_clues(root_["clues"]);
    if (root_["protagonist"]) progress_.first_player = saved_entity(root_["protagonist"]);
  }

  void read_places() {
    std::vector<bool> seen(count());
    const auto once = [&](Json where, Entity entity) {
      if (seen[position_of(entity)]) where.reject("this entity is already placed or removed");
      seen[position_of(entity)] = true;
      return entity;
    };
    for (const Json gone : root_["removed"].items()) {
      progress_.removed.push_back(once(gone, saved_entity(gone)));
    }
    for (const Json json : root_["placed"].items()) {
      const std::vector<Json> row = row_of(json, 1);
      Loader::Placement placement{label_or_none(row[0]), {}};
      for (const Json thing : std::span(row).subspan(1)) {
        placement.contents.push_back(once(thing, label(thing)));
      }
      progress_.placed.push_back(std::move(placement));
    }
    for (const bool played : {false, true}) {
      if (outermost_first(places_of(progress_, played)).size() == count()) continue;
      root_[played ? "placed" : "cast"].reject("an entity here is inside itself");
    }
  }

  [[nodiscard]] std::vector<Edit> read_edits(Json object) const {
    const formats::Resolver resolve = [this](std::string_view digits) { return label(digits); };
    const auto value = [&](Json json) {
      return json ? std::optional(formats::decode(formats::any_value(), json, resolve))
                  : std::nullopt;
    };
    std::vector<Edit> edits;
    for (const JsonMember member : object.members()) {
      const Json json = member.value;
      if (json.is(JsonKind::object)) {
        json.allow_only({"was", "now", "both", "as_stored"});
        edits.push_back({std::string(member.name), value(json["was"]), value(json["now"]),
                         json["as_stored"] && json["as_stored"].boolean()});
        if (json["both"]) add_shared_entries(json["both"], value(json["both"]), edits.back());
      } else {
        const std::vector<Json> row = row_of(json, 1, 2);
        edits.push_back({std::string(member.name), value(row.size() == 2 ? row[0] : Json()),
                         value(row.back())});
      }
    }
    return edits;
  }

  void read_changes(const JsonMember& member) {
    const Json json = member.value;
    json.allow_only({"version", "attached", "detached", "set"});
    Changes changes{.self = member.key.locate([&] { return label(member.name); }),
                    .attached = formats::read_strings(json["attached"]),
                    .detached = formats::read_strings(json["detached"])};
    if (json["version"]) changes.version = number_below(json["version"], progress_.versions.size());
    for (const JsonMember trait : json["set"].members()) {
      changes.traits.push_back({std::string(trait.name), read_edits(trait.value)});
    }
    progress_.changed.push_back(std::move(changes));
  }

  void read_whole() {
    for (const Json odd : root_["oddities"].items()) progress_.oddities.push_back(label(odd));
    progress_.variables = read_edits(root_["state"]);
    progress_.lasting = formats::read_strings(root_["lasting"]);
    progress_.revisions = formats::read_revisions(root_);
    progress_.timer_rules = formats::read_strings(root_["timer_rules"]);
    progress_.unmarked = root_["unmarked"].flag();
    if (root_["player"]) progress_.player = label_or_none(root_["player"]);
    if (root_["seed"]) progress_.seed = formats::read_seed(root_["seed"]);
    for (const JsonMember counter : root_["counters"].members()) {
      const auto last = static_cast<std::uint32_t>(number_below(counter.value, INT32_MAX));
      const bool letter = counter.name.size() == 1 && counter.name >= "a" && counter.name <= "z";
      if (!letter || last == 0) {
        counter.key.reject("a counter is a letter, and the number in the last ID that it gave");
      }
      progress_.counters.at(static_cast<std::size_t>(counter.name.front() - 'a')) = last;
    }
  }

  Json root_;
  ProgressSave progress_;
  std::size_t saved_count_ = 0;
  std::size_t most_entities_;
  std::size_t twins_left_;
};

}  // namespace

ProgressSave read(JsonDocument& document, const Limits& limits) {
  if (const Json given = document.root(); !given[formats::kProgressMark]) {
    given.reject(given[formats::kSaveMark] || given[formats::kSourceMark]
                     ? "this is a whole world, not a progress save: open or load it"
                     : "this is not a progress save");
  }
  const int format =
      formats::read_format(document.root(), formats::kProgressMark, "progress", kProgressFormat);
  unseal(document, limits);
  const Json root = document.root();
  formats::allow_only_with_story(root, {formats::kProgressMark,
                                        "ids",
                                        "packs",
                                        "replaced",
                                        "versions",
                                        "cast",
                                        "looks",
                                        "shared",
                                        "twins",
                                        "outlines",
                                        "sketches",
                                        "elsewhere",
                                        "clues",
                                        "protagonist",
                                        "removed",
                                        "made",
                                        "placed",
                                        "changed",
                                        "oddities",
                                        "state",
                                        "lasting",
                                        "revisions",
                                        "timer_rules",
                                        "unmarked",
                                        "player",
                                        "seed",
                                        "counters",
                                        "spelling",
                                        "checksum"});
  ProgressSave progress = ProgressReader(root, limits).read();
  progress.format = format;
  return progress;
}

std::vector<Entity> places_of(const ProgressSave& progress, bool played) {
  std::vector<Entity> places(progress.entities.size() + progress.made.size());
  for (const SavedEntity& saved_entity : progress.entities)
    places[position_of(saved_entity.self)] = saved_entity.place;
  if (!played) return places;
  for (const Entity gone : progress.removed) places[position_of(gone)] = {};
  for (const Loader::Placement& placement : progress.placed) {
    for (const Entity thing : placement.contents) places[position_of(thing)] = placement.parent;
  }
  return places;
}

std::vector<std::size_t> outermost_first(const std::vector<Entity>& places) {
  std::vector<std::vector<std::size_t>> contents(places.size());
  std::vector<std::size_t> order;
  for (std::size_t i = 0; i < places.size(); ++i) {
    (places[i] ? contents[position_of(places[i])] : order).push_back(i);
  }
  for (std::size_t next = 0; next < order.size(); ++next) {
    const std::vector<std::size_t>& inside = contents[order[next]];
    order.insert(order.end(), inside.begin(), inside.end());
  }
  return order;
}

}  // namespace diorama::editions
