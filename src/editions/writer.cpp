#include <unordered_map>
#include <unordered_set>

#include "digits.hpp"
#include "diorama/progress.hpp"
#include "formats/definition_codec.hpp"
#include "formats/formats.hpp"
#include "hex.hpp"
#include "json/checksum.hpp"

namespace diorama::editions {
namespace {

std::string spelt(std::uint64_t digest, std::size_t length = kFingerprintLength) {
  std::string digits;
  for (; digits.size() < length; digest >>= kDigitBits) {
    digits += kDigits[static_cast<std::size_t>(digest % kDigits.size())];
  }
  return digits;
}

class ProgressWriter {
 public:
  explicit ProgressWriter(const ProgressSave& progress) : progress_(progress) {
    const auto add = [&](Entity self) { labels_.emplace(self, std::to_string(labels_.size())); };
    for (const SavedEntity& saved_entity : progress.entities) add(saved_entity.self);
    for (const Made& made : progress.made) add(made.self);
  }

  std::string write() && {
    out_.begin_object();
    out_.key(formats::kProgressMark).integer(kProgressFormat);
    write_header();
    write_definitions();
    write_entities_of_story();
    write_likenesses();
    write_entities();
    write_whole();
    return seal(std::move(out_));
  }

 private:
  void label(Entity entity) {
    out_.literal(entity ? std::string_view(labels_.at(entity)) : "null");
  }

  template <class Item, class Write>
  void write_list(std::string_view key, const std::vector<Item>& items, Write&& write) {
    if (items.empty()) return;
    out_.key(key).begin_array();
    for (const Item& item : items) write(item);
    out_.end_array();
  }

  void write_header() {
    Story story = progress_.story;
    const Value* renamed = progress_.story.declarations.find("renamed");
    story.declarations = renamed != nullptr ? Value::map().with("renamed", *renamed) : Value();
    formats::write_story(out_, story);
    if (progress_.ids == IdStyle::wide) out_.key("ids").string("wide");
  }

  void write_definitions() {
    write_list("packs", progress_.packs,
               [&](const Pack& pack) { formats::write_pack(out_, pack, pack.name.empty()); });
    if (!progress_.replaced.members().empty()) out_.key("replaced").value(progress_.replaced);
    write_list("versions", progress_.versions, [&](const Version& version) {
      out_.begin_array();
      out_.string(version.def.ref);
      out_.string(kOrigins.at(static_cast<std::size_t>(version.origin)));
      formats::write_prototype(out_, version.def);
      out_.end_array();
    });
  }

  void write_saved_entity(const SavedEntity& saved_entity) {
    if (!saved_entity.place && !saved_entity.keyed()) return out_.string(saved_entity.name);
    out_.begin_array();
    out_.string(saved_entity.name);
    label(saved_entity.place);
    if (saved_entity.keyed()) out_.string(saved_entity.key);
    if (!saved_entity.proto.empty()) out_.string(saved_entity.proto);
    out_.end_array();
  }

  void write_entities_of_story() {
    const std::vector<SavedEntity>& entities = progress_.entities;
    out_.key("cast").begin_array();
    for (auto saved_entity = entities.begin(); saved_entity != entities.end();) {
      const std::string& type = saved_entity->type;
      out_.begin_array();
      out_.string(type);
      for (; saved_entity != entities.end() && saved_entity->type == type; ++saved_entity)
        write_saved_entity(*saved_entity);
      out_.end_array();
    }
    out_.end_array();
  }

  void write_twins(const Twins& twins) {
    out_.begin_array();
    out_.begin_array();
    for (const Twins::Run& run : twins.fingerprints) {
      out_.string(spelt(run.fingerprint));
      if (run.count > 1) out_.integer(static_cast<std::int64_t>(run.count));
    }
    out_.end_array();
    for (const Twins::Listed& member : twins.entities) {
      label(member.saved_entity);
      out_.integer(static_cast<std::int64_t>(member.position));
    }
    out_.end_array();
  }

  template <class Item, class Digest>
  void write_digests(std::string_view key, const std::vector<Item>& items,
                     std::vector<Digest> Item::*digests, std::size_t length) {
    std::vector<Value> rows;
    for (std::size_t i = 0; i < items.size(); ++i) {
      std::string digits;
      for (const Digest digest : items[i].*digests) digits += spelt(digest, length);
      if (!digits.empty()) rows.push_back(Value::list({static_cast<std::int64_t>(i), digits}));
    }
    if (!rows.empty()) out_.key(key).value(Value::list(std::move(rows)));
  }

  void write_clues() {
    std::string words;
    for (const SavedEntity& saved_entity : progress_.entities) {
      if (saved_entity.clues) {
        if (saved_entity.clues->empty()) words += kNoClues;
        for (const Clue clue : *saved_entity.clues) words += spelt(clue, kClueLength);
      }
      words += ' ';
    }
    words.erase(words.find_last_not_of(' ') + 1);
    formats::write_text(out_, "clues", words);
  }

  void write_likenesses() {
    std::string fingerprints;
    std::vector<Entity> shared;
    std::unordered_set<Entity> twinned;
    for (const Twins& twins : progress_.twins) {
      for (const Twins::Listed& member : twins.entities) twinned.insert(member.saved_entity);
    }
    for (const SavedEntity& saved_entity : progress_.entities) {
      fingerprints += spelt(saved_entity.fingerprint);
      if (saved_entity.shared && !twinned.contains(saved_entity.self))
        shared.push_back(saved_entity.self);
    }
    formats::write_text(out_, "looks", fingerprints);
    write_list("shared", shared, [&](Entity saved_entity) { label(saved_entity); });
    write_list("twins", progress_.twins, [&](const Twins& twins) { write_twins(twins); });
    write_digests("outlines", progress_.twins, &Twins::outlines, kFingerprintLength);
    write_digests("sketches", progress_.twins, &Twins::similarities, kSimilarityLength);
    write_digests("elsewhere", progress_.entities, &SavedEntity::elsewhere, kFingerprintLength);
    write_clues();
    if (!progress_.first_player) return;
    out_.key("protagonist");
    label(progress_.first_player);
  }

  void write_edit(Edit edit) {
    Value both;
    if (is_map(edit.was) && is_map(edit.now)) {
      const Value changed = entries_not_in(*edit.now, *edit.was);
      both = entries_not_in(*edit.now, changed);
      edit.was = entries_not_in(*edit.was, both);
      edit.now = changed;
    }
    const formats::Encoding how{
        [&](Entity entity) { return std::string_view(labels_.at(entity)); }};
    out_.key(edit.name);
    if (edit.now && !edit.as_stored && both.members().empty()) {
      out_.begin_array();
      if (edit.was) encode(out_, formats::any_value(), *edit.was, how);
      encode(out_, formats::any_value(), *edit.now, how);
      return out_.end_array();
    }
    out_.begin_object();
    if (edit.was) encode(out_.key("was"), formats::any_value(), *edit.was, how);
    if (edit.now) encode(out_.key("now"), formats::any_value(), *edit.now, how);
    if (!both.members().empty()) encode(out_.key("both"), formats::any_value(), both, how);
    if (edit.as_stored) out_.key("as_stored").boolean(true);
    out_.end_object();
  }

  void write_edits(std::string_view key, const std::vector<Edit>& edits) {
    if (edits.empty()) return;
    out_.key(key).begin_object();
    for (const Edit& edit : edits) write_edit(edit);
    out_.end_object();
  }

  void write_changes(const Changes& changes) {
    out_.key(labels_.at(changes.self)).begin_object();
    if (changes.version) out_.key("version").integer(static_cast<std::int64_t>(*changes.version));
    formats::write_strings(out_, "attached", changes.attached);
    formats::write_strings(out_, "detached", changes.detached);
    if (!changes.traits.empty()) {
      out_.key("set").begin_object();
      for (const TraitEdits& trait : changes.traits) write_edits(trait.trait, trait.edits);
      out_.end_object();
    }
    out_.end_object();
  }

  void write_entities() {
    write_list("removed", progress_.removed, [&](Entity entity) { label(entity); });
    write_list("made", progress_.made, [&](const Made& made) {
      out_.value(Value::list({made.id, made.type, made.name}));
    });
    write_list("placed", progress_.placed, [&](const Loader::Placement& placement) {
      out_.begin_array();
      label(placement.parent);
      for (const Entity thing : placement.contents) label(thing);
      out_.end_array();
    });
    write_list("oddities", progress_.oddities, [&](Entity entity) { label(entity); });
    if (progress_.changed.empty()) return;
    out_.key("changed").begin_object();
    for (const Changes& changes : progress_.changed) write_changes(changes);
    out_.end_object();
  }

  void write_whole() {
    write_edits("state", progress_.variables);
    formats::write_strings(out_, "lasting", progress_.lasting);
    formats::write_revisions(out_, progress_.revisions);
    formats::write_strings(out_, "timer_rules", progress_.timer_rules);
    if (progress_.unmarked) out_.key("unmarked").boolean(true);
    if (progress_.player) {
      out_.key("player");
      label(*progress_.player);
    }
    if (progress_.seed) out_.key("seed").string(hex(*progress_.seed));
    std::vector<Member> counters;
    for (std::size_t i = 0; i < progress_.counters.size(); ++i) {
      const std::uint32_t last = progress_.counters.at(i);
      if (last != 0) counters.push_back({std::string(1, static_cast<char>('a' + i)), last});
    }
    if (!counters.empty()) out_.key("counters").value(Value::map(std::move(counters)));
  }

  const ProgressSave& progress_;
  std::unordered_map<Entity, std::string> labels_;
  JsonWriter out_;
};

}  // namespace

std::string write(const ProgressSave& progress) { return ProgressWriter(progress).write(); }

}  // namespace diorama::editions
