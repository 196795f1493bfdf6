#include "verb_index.hpp"

#include <algorithm>

#include "diorama/text.hpp"
#include "fail.hpp"
#include "rule_set.hpp"
#include "verbs.hpp"

namespace diorama::fiction {

class VerbIndex::Builder {
 public:
  Builder(VerbIndex& index, const RuleSet& set) : index_(index), set_(set) {}

  void build() {
    for (const Verb& verb : standard_verbs()) add({verb});
    for (const auto& verb : set_.verbs) {
      if (verb->stated && verb->stated->adjusts) continue;
      add({defined_verb(verb->def), &verb->def, &verb->own});
    }
    for (const auto& verb : set_.verbs) adjust(*verb);
    for (const Stage stage : {Stage::before, Stage::instead, Stage::after}) {
      for (std::uint32_t i = 0; i < set_.at(stage).size(); ++i) add_rule(stage, i);
    }
  }

 private:
  using Node = language::Node;

  void add(VerbEntry entry) {
    const auto [place, is_new] = index_.by_name_.emplace(entry.name, index_.verbs_.size());
    if (is_new) index_.verbs_.emplace_back();
    VerbEntry& verb = index_.verbs_[place->second];
    if (!is_new && (verb.def != nullptr || is_reserved_verb(verb.name))) return;
    verb = std::move(entry);
    if (verb.def == nullptr) return;
    for (const std::string& word : verb.def->words)
      learn(verb, verb.def->topic ? verb.topics.add_synonyms(word) : word);
  }

  VerbEntry* find(std::string_view name) {
    const auto found = index_.by_name_.find(name);
    return found != index_.by_name_.end() ? &index_.verbs_[found->second] : nullptr;
  }

  void adjust(const BoundVerb& given) {
    VerbEntry* verb = find(given.def.name);
    if (verb == nullptr) return;
    if (given.def.time != Timing::if_allowed) verb->time = given.def.time;
    if (!given.stated) return;
    verb->off |= given.stated->off;
    if (!given.stated->phrases.empty()) verb->phrases = given.stated->phrases;
    learn_words(*verb, given.stated->rule);
  }

  // Gives its place among the verb's words, or none for an empty one.
  std::optional<std::size_t> learn(VerbEntry& verb, const Value& word) {
    spend();
    if (word.as_string().empty()) return std::nullopt;
    const auto [place, is_new] =
        verb.places.try_emplace(std::string(word.as_string()), verb.words.size());
    if (is_new) {
      verb.words.push_back(word);
      verb.by_word.emplace_back();
      if (verb.has_topic()) verb.topics.add(word);
    }
    return place->second;
  }

  std::optional<std::size_t> learn(VerbEntry& verb, const Node& word) {
    const auto& [direction, topic] = language::parts<2>(word);
    // A rule for several verbs may name a word that only some of them take.
    if (!verb.travels && !verb.has_topic() && !verb.places.contains(word.text()))
      return std::nullopt;
    return learn(verb, verb.travels       ? direction.value
                       : verb.has_topic() ? topic.value
                                          : word.value);
  }

  void learn_words(VerbEntry& verb, const language::Rule& rule) {
    if (!verb.travels && !verb.has_topic()) return;
    for (const Node* root : {&rule.filter, &rule.condition, &rule.then, &rule.otherwise}) {
      for_each_node(*root, [&](const Node& node) {
        spend();
        if (node.op != language::Op::word) return;
        for (const Node& word : node.parts.front().parts) learn(verb, word);
      });
    }
  }

  void add_rule(Stage stage, std::uint32_t position) {
    const BoundRule& rule = *set_.at(stage)[position];
    const auto note = [&](VerbEntry& verb) {
      spend();
      verb.replaceable |= stage == Stage::instead;
      verb.takes_any_noun |= stage == Stage::instead && (!verb.travels || rule.takes_any_thing());
      verb.at_sight |= rule.at_sight();
      if (rule.stated) learn_words(verb, *rule.stated);
    };
    std::vector<Value> names = rule.stated ? rule.stated->verbs : std::vector<Value>();
    if (!rule.rule.verb.empty()) names.emplace_back(rule.rule.verb);
    const auto at = static_cast<std::size_t>(stage);
    if (names.empty()) {
      index_.any_verb_[at].push_back(position);
      for (VerbEntry& verb : index_.verbs_) note(verb);
    }
    // The audit looks for each word in each verb.
    if (rule.stated) {
      const auto words = std::ranges::count(rule.stated->mentions, language::Mention::Kind::word,
                                            &language::Mention::kind);
      spend(names.size() * static_cast<std::uint64_t>(words));
    }
    for (const Value& name : names) {
      // Its verb may be one that a host has yet to add.
      VerbEntry* verb = find(name.as_string());
      if (verb == nullptr) continue;
      note(*verb);
      const Node* words = filtering_words(rule);
      if (words == nullptr) verb->any_word[at].push_back(position);
      for (const Node& word :
           words != nullptr ? std::span(words->parts) : std::span<const Node>()) {
        const std::optional<std::size_t> place = learn(*verb, word);
        if (!place) continue;
        std::vector<std::uint32_t>& list = verb->by_word[*place][at];
        if (list.empty() || list.back() != position) list.push_back(position);
      }
    }
  }

  static const Node* filtering_words(const BoundRule& rule) {
    if (!rule.stated || rule.stated->filter.parts.empty()) return nullptr;
    const Node& first = rule.stated->filter.parts.front();
    return first.op == language::Op::word ? &first.parts.front() : nullptr;
  }

  void spend(std::uint64_t pairs = 1) {
    constexpr std::size_t kMostPairs = 4'000'000;
    pairs_ += pairs;
    if (pairs_ <= kMostPairs) return;
    fail(ErrorCode::limit,
         "the rules are too large: their parts and their verbs make over {} pairs", kMostPairs);
  }

  VerbIndex& index_;
  const RuleSet& set_;
  std::uint64_t pairs_ = 0;
};

VerbIndex::VerbIndex(const RuleSet& set) { Builder(*this, set).build(); }

const Positions* VerbEntry::rules_for(const Value& word) const noexcept {
  const auto found = places.find(word.as_string());
  return found != places.end() ? &by_word[found->second] : nullptr;
}

const VerbEntry* VerbIndex::find(std::string_view name) const noexcept {
  const auto found = by_name_.find(name);
  return found != by_name_.end() ? &verbs_[found->second] : nullptr;
}

const VerbEntry& VerbIndex::require(std::string_view name) const {
  if (const VerbEntry* verb = find(name)) return *verb;
  Suggestions suggestions(name);
  for (const VerbEntry& verb : verbs_) suggestions.consider(verb.name);
  fail(ErrorCode::not_found, "there is no verb \"{}\"{}", name, suggestions.hint());
}

}  // namespace diorama::fiction
