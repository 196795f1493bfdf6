#include "fiction/language/grammar.hpp"

#include <array>

namespace diorama::language {

std::span<const Form> condition_forms() {
  static const std::vector<Form> forms{
      {Op::all, "all", "Each of these holds.", {{"all", Sort::conditions}}},
      {Op::any, "any", "At least one of these holds.", {{"any", Sort::conditions}}},
      {Op::negation, "not", "This does not hold.", {{"not", Sort::condition}}},
      {Op::in,
       "in",
       "It is inside that, at any depth.",
       {{"entity", Sort::entity, true}, {"in", Sort::entity}}},
      {Op::directly_in,
       "directly_in",
       "That is its holder.",
       {{"entity", Sort::entity, true}, {"directly_in", Sort::entity}}},
      {Op::with,
       "with",
       "They are in the same room.",
       {{"entity", Sort::entity, true}, {"with", Sort::entity}}},
      {Op::is,
       "is",
       "They are one entity.",
       {{"entity", Sort::entity, true}, {"is", Sort::entity}}},
      {Op::nowhere,
       "nowhere",
       "Nothing holds it.",
       {{"entity", Sort::entity, true}, {"nowhere", Sort::flag}}},
      {Op::worn,
       "worn",
       "It is being worn.",
       {{"entity", Sort::entity, true}, {"worn", Sort::flag}}},
      {Op::lit,
       "lit",
       "There is light where it is.",
       {{"entity", Sort::entity, true}, {"lit", Sort::flag}}},
      {Op::seen_by,
       "seen_by",
       "That actor can see it.",
       {{"entity", Sort::entity, true}, {"seen_by", Sort::entity}}},
      {Op::reached_by,
       "reached_by",
       "That actor can touch it.",
       {{"entity", Sort::entity, true}, {"reached_by", Sort::entity}}},
      {Op::has,
       "has",
       "It has this trait.",
       {{"entity", Sort::entity, true}, {"has", Sort::trait}}},
      {Op::tagged,
       "tagged",
       "It has this tag.",
       {{"entity", Sort::entity, true}, {"tagged", Sort::text}}},
      {Op::verb, "verb", "The action has one of these verbs.", {{"verb", Sort::verbs}}},
      {Op::word,
       "word",
       "The action has one of these directions, words or topics.",
       {{"word", Sort::words}}},
      {Op::equals, "equals", "It has this value.", {{"", Sort::subject}, {"equals", Sort::value}}},
      {Op::above, "above", "It is more than this.", {{"", Sort::subject}, {"above", Sort::number}}},
      {Op::below, "below", "It is less than this.", {{"", Sort::subject}, {"below", Sort::number}}},
      {Op::at_least,
       "at_least",
       "It is this or more.",
       {{"", Sort::subject}, {"at_least", Sort::number}}},
      {Op::at_most,
       "at_most",
       "It is this or less.",
       {{"", Sort::subject}, {"at_most", Sort::number}}},
      {Op::chance, "chance", "It holds this many times in a hundred.", {{"chance", Sort::percent}}},
      {Op::running,
       "running",
       "This timer is running.",
       {{"running", Sort::timer}, {"owner", Sort::entity}}},
      {Op::ending, "ending", "The story has this ending.", {{"ending", Sort::text}}},
  };
  return forms;
}

std::span<const Form> effect_forms() {
  static const std::vector<Form> forms{
      {Op::set, "set", "Gives it this value.", {{"", Sort::target}, {"set", Sort::value}}},
      {Op::add,
       "add",
       "Adds this to it.",
       {{"", Sort::target}, {"add", Sort::number}, {"min", Sort::number}, {"max", Sort::number}}},
      {Op::subtract,
       "subtract",
       "Takes this from it.",
       {{"", Sort::target},
        {"subtract", Sort::number},
        {"min", Sort::number},
        {"max", Sort::number}}},
      {Op::swap, "swap", "Exchanges two values or two places.", {{"swap", Sort::pair}}},
      {Op::move,
       "move",
       "Moves it, and asks nobody.",
       {{"move", Sort::entity}, {"to", Sort::entity, true}}},
      {Op::attach,
       "attach",
       "Gives it this trait.",
       {{"entity", Sort::entity, true}, {"attach", Sort::trait}, {"fields", Sort::fields}}},
      {Op::detach,
       "detach",
       "Takes this trait from it.",
       {{"entity", Sort::entity, true}, {"detach", Sort::trait}}},
      {Op::tag, "tag", "Gives it this tag.", {{"entity", Sort::entity, true}, {"tag", Sort::text}}},
      {Op::untag,
       "untag",
       "Takes this tag from it.",
       {{"entity", Sort::entity, true}, {"untag", Sort::text}}},
      {Op::spawn,
       "spawn",
       "Makes an instance of this prototype.",
       {{"spawn", Sort::prototype}, {"to", Sort::entity, true}}},
      {Op::remove, "remove", "Removes it for good, with its contents.", {{"remove", Sort::entity}}},
      {Op::connect,
       "connect",
       "Makes an exit this way, and one back.",
       {{"connect", Sort::direction},
        {"room", Sort::entity, true},
        {"to", Sort::entity, true},
        {"door", Sort::entity},
        {"one_way", Sort::flag},
        {"back", Sort::direction}}},
      {Op::disconnect,
       "disconnect",
       "Takes away the exit this way.",
       {{"disconnect", Sort::direction}, {"room", Sort::entity, true}}},
      {Op::block,
       "block",
       "Bars this way.",
       {{"block", Sort::direction}, {"room", Sort::entity, true}, {"message", Sort::text}}},
      {Op::unblock,
       "unblock",
       "Clears this way.",
       {{"unblock", Sort::direction}, {"room", Sort::entity, true}}},
      {Op::become, "become", "Makes it the player.", {{"become", Sort::entity}}},
      {Op::award,
       "award",
       "Scores points under this name, once.",
       {{"award", Sort::text},
        {"points", Sort::number, true},
        {"description", Sort::text},
        {"per", Sort::entity}}},
      {Op::begin_scene, "begin_scene", "Begins this scene.", {{"begin_scene", Sort::entity}}},
      {Op::end_scene, "end_scene", "Ends this scene.", {{"end_scene", Sort::entity}}},
      {Op::start_timer,
       "start_timer",
       "Starts this timer, or starts it again.",
       {{"start_timer", Sort::timer},
        {"owner", Sort::entity},
        {"after", Sort::number},
        {"every", Sort::number}}},
      {Op::cancel_timer,
       "cancel_timer",
       "Stops this timer.",
       {{"cancel_timer", Sort::timer}, {"owner", Sort::entity}}},
      {Op::perform,
       "perform",
       "Tries an action, under all its rules.",
       {{"perform", Sort::verb},
        {"actor", Sort::entity},
        {"thing", Sort::entity},
        {"other", Sort::entity},
        {"word", Sort::value},
        {"else", Sort::effects}}},
      {Op::say, "say", "Gives the host this text.", {{"say", Sort::text}, {"with", Sort::values}}},
      {Op::end, "end", "Ends the story at once.", {{"end", Sort::outcome}, {"as", Sort::text}}},
      {Op::fail,
       "fail",
       "The attempt has failed, so no after rule runs.",
       {{"fail", Sort::reason}}},
      {Op::branch,
       "if",
       "Does one thing or another.",
       {{"if", Sort::conditions}, {"then", Sort::effects}, {"else", Sort::effects}}},
      {Op::for_each,
       "for_each",
       "Does this with each of these entities as $each.",
       {{"for_each", Sort::selection}, {"then", Sort::effects, true}}},
  };
  return forms;
}

const Form& selection_form() {
  static const Form form{Op::selection,
                         "",
                         "The entities that meet all of this.",
                         {{"in", Sort::entity},
                          {"directly_in", Sort::entity},
                          {"has", Sort::trait},
                          {"tagged", Sort::text}}};
  return form;
}

const Form& rule_form() {
  static const Form form{
      Op::absent,
      "",
      "When something happens, and what.",
      {{"id", Sort::text, true},  {"before", Sort::verbs},   {"instead", Sort::verbs},
       {"after", Sort::verbs},    {"each_turn", Sort::flag}, {"at_start", Sort::flag},
       {"timer", Sort::text},     {"actor", Sort::entities}, {"thing", Sort::entities},
       {"other", Sort::entities}, {"room", Sort::entities},  {"trait", Sort::trait},
       {"word", Sort::words},     {"at_sight", Sort::flag},  {"once", Sort::flag},
       {"if", Sort::conditions},  {"refuse", Sort::reason},  {"say", Sort::text},
       {"with", Sort::values},    {"then", Sort::effects},   {"else", Sort::effects}}};
  return form;
}

const Form& verb_form() {
  static const Form form{Op::absent,
                         "",
                         "Something that an actor can do.",
                         {{"thing", Sort::need},
                          {"other", Sort::need},
                          {"words", Sort::texts},
                          {"topic", Sort::flag},
                          {"time", Sort::timing},
                          {"phrases", Sort::texts},
                          {"off", Sort::flag},
                          {"refuse", Sort::reason},
                          {"say", Sort::text},
                          {"with", Sort::values},
                          {"then", Sort::effects}}};
  return form;
}

std::span<const Pronoun> pronouns() noexcept {
  static constexpr std::array<Pronoun, 8> kPronouns{{{"$actor", Op::actor},
                                                     {"$thing", Op::thing},
                                                     {"$other", Op::other},
                                                     {"$player", Op::player},
                                                     {"$room", Op::room},
                                                     {"$self", Op::self},
                                                     {"$each", Op::each},
                                                     {"$word", Op::given_word}}};
  return kPronouns;
}

std::span<const std::string_view> choices(Sort sort) noexcept {
  static constexpr std::array<std::string_view, 2> kOutcomes{"lost", "won"};
  static constexpr std::array<std::string_view, 5> kNeeds{"none", "seen", "reached", "held",
                                                          "anywhere"};
  static constexpr std::array<std::string_view, 3> kTimings{"if_allowed", "always", "never"};
  if (sort == Sort::outcome) return kOutcomes;
  if (sort == Sort::need) return kNeeds;
  if (sort == Sort::timing) return kTimings;
  return {};
}

std::span<const std::string_view> inline_members(Sort sort) noexcept {
  static constexpr std::array<std::string_view, 6> kMembers{"variable", "entity", "trait",
                                                            "field",    "score",  "count"};
  return std::span(kMembers).first(sort == Sort::subject ? 6 : sort == Sort::target ? 4 : 0);
}

}  // namespace diorama::language
