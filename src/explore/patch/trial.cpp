// Restores each sample of the old edition on the new one, and judges it.

#include <algorithm>
#include <set>

#include "accepted.hpp"
#include "diorama/patch.hpp"
#include "fail.hpp"
#include "move_line.hpp"
#include "sampler.hpp"
#include "searches.hpp"
#include "walkthrough_player.hpp"

namespace diorama {
namespace explorer {
namespace {

/// Enough to settle most states of a small story.
constexpr std::size_t kQuickSearch = 2'000;
constexpr std::size_t kLongSearch = 100'000;

/// What is known of one state in one edition.
struct Prospect {
  std::optional<bool> winnable{};
  Moves win{};
  bool has_adapted = false;
};

struct Restored {
  /// None if the restore failed; its error is then the only note.
  std::optional<WorldModel> world{};
  std::vector<std::string> notes{};
};

struct Case {
  Restored restored{};
  Prospect after{};
  Prospect before{};
};

std::string guide_of(std::span<const Move> moves) {
  std::string lines;
  for (const Move& move : moves) lines += line_of(move) + '\n';
  return lines;
}

ExploreOptions for_old_edition(ExploreOptions options, std::span<const EntityMatch> matches) {
  if (!options.gameplay.actor) return options;
  const auto match = std::ranges::find(matches, options.gameplay.actor, &EntityMatch::after);
  if (match == matches.end())
    fail(ErrorCode::not_found, "the old edition does not have that actor");
  options.gameplay.actor = match->before;
  return options;
}

class Trial {
 public:
  Trial(const WorldModel& old_edition, const WorldModel& new_edition, const PatchOptions& options)
      : options_(options),
        budget_(options.search),
        new_(new_edition, options.search),
        matches_(must(match_editions(fork_for_play(old_edition, {}), new_.start()))),
        old_(old_edition, for_old_edition(options.search, matches_)),
        sampler_(old_) {
    constexpr double kForJudging = 0.85;
    budget_.share_of_time = kForJudging;
  }

  PatchReport run() && {
    // A save of another story is the caller's mistake, and no finding.
    WorldModel first = must(new_.start().fork());
    must(restore_memory(first, must(write_progress(old_.start())), {.name = "the old edition"}));
    take_samples();
    for (const std::size_t states : {std::size_t{1}, kQuickSearch, kLongSearch, 10 * kLongSearch}) {
      for (std::size_t i = 0; i < sampler_.samples().size() && budget_.may_go_on(); ++i)
        judge(i, i == 0 ? std::max(states, kLongSearch) : states);
    }
    return report();
  }

 private:
  void take_samples() {
    for (const std::string& text : options_.walkthroughs) {
      Moves moves;
      for (WalkthroughLine& line : read_walkthrough(text, "a walkthrough", old_.start().limits())) {
        if (line.kind != WalkthroughLine::Kind::expectation) moves.push_back(std::move(line.move));
      }
      sampler_.add_path(moves);
    }
    const bool has_guide = sampler_.samples().size() > 1;
    const std::string guide =
        has_guide ? guide_of(sampler_.play_to(sampler_.samples().size() - 1)) : "";
    first_old_ = search(old_, old_.start(), 10 * kLongSearch, guide, 3);
    sampler_.add_path(first_old_.win);
    sampler_.add_others(options_.max_plays, budget_);
  }

  // It has at most one part in `share` of the time that is left.
  Prospect search(const Edition& edition, const WorldModel& world, std::size_t states,
                  std::string guide = {}, double share = 2) {
    ExploreOptions options = edition.options();
    const SearchEffort before = budget_.effort();
    const double seconds = options.max_seconds - before.seconds;
    if (options.max_seconds > 0) options.max_seconds = std::max(seconds / share, 1e-3);
    const std::size_t left = options.max_states - std::min(options.max_states, budget_.states);
    options.max_states = options.max_states > 0 ? std::clamp<std::size_t>(left, 1, states) : states;
    options.first_win = true;
    options.guide = std::move(guide);
    options.progress = [&](const SearchEffort&) { return budget_.has_time(); };
    Exploration found = explore_for(Purpose::win, world, options);
    budget_.states += found.effort.states;
    return {found.winnable, std::move(found.solution)};
  }

  Restored restored(const WorldModel& old_state) {
    Restored result{must(new_.start().fork())};
    const Result<RestoreReport> report =
        restore_memory(*result.world, must(write_progress(old_state)));
    if (!accepted(report)) return {.notes = {std::string(report.error().message())}};
    for (const RestoreNote& note : report->notes) result.notes.push_back(note.message);
    return result;
  }

  void settle(Edition& edition, const WorldModel& world, const Sample& sample, Prospect& prospect,
              const Prospect& like, std::size_t states) {
    if (prospect.winnable) return;
    std::span<const Move> known = like.win;
    const bool is_on_its_way = !known.empty() && !sample.moves.empty() &&
                               sample.like == sample.parent &&
                               known.front().text == sample.moves.front().text;
    if (is_on_its_way) known = known.subspan(1);
    if (like.winnable == true && !std::exchange(prospect.has_adapted, true)) {
      if (std::optional<Moves> win = edition.adapt(world, known)) {
        prospect = {true, *std::move(win)};
        return;
      }
    }
    const bool is_guided =
        states == kLongSearch && !known.empty() && &sample != &sampler_.samples().front();
    Prospect found = search(edition, world, states, is_guided ? guide_of(known) : "");
    found.has_adapted = prospect.has_adapted;
    prospect = std::move(found);
  }

  // The old edition is asked only about states that are lost in the new, and those that they are
  // like.
  void settle_before(std::size_t index, std::size_t states) {
    std::vector<std::size_t> chain{index};
    while (chain.back() != 0 && !cases_[chain.back()].before.winnable)
      chain.push_back(sampler_.samples()[chain.back()].like);
    for (auto each = chain.rbegin(); each != chain.rend(); ++each) {
      const Sample& sample = sampler_.samples()[*each];
      settle(old_, sample.world, sample, cases_[*each].before, cases_[sample.like].before,
             *each == index ? std::max(states, kQuickSearch) : 1);
    }
  }

  void judge(std::size_t index, std::size_t states) {
    const Sample& sample = sampler_.samples()[index];
    if (index == cases_.size())
      cases_.push_back({restored(sample.world), {}, index == 0 ? first_old_ : Prospect()});
    Case& tried = cases_[index];
    if (tried.restored.world) {
      settle(new_, *tried.restored.world, sample, tried.after,
             index == 0 ? first_old_ : cases_[sample.like].after, states);
    } else {
      tried.after.winnable = false;
    }
    if (tried.after.winnable == false) settle_before(index, states);
  }

  std::string cause_in(const Restored& lost) {
    return lost.world ? why_lost(*lost.world, new_.options()) : "the save cannot be restored";
  }

  // Leaves out each move without which the play is still stranded, and for the same cause.
  void shorten(Stranding& stranding, std::span<const Move> old_win) {
    for (std::size_t at = stranding.moves.size(); at-- > 0 && budget_.has_time();) {
      WorldModel world = must(old_.start().fork());
      Moves fewer;
      for (std::size_t i = 0; i < stranding.moves.size(); ++i) {
        if (i != at && old_.play(world, stranding.moves[i])) fewer.push_back(stranding.moves[i]);
      }
      if (old_.is_over(world)) continue;
      const std::size_t states = stranding.moves.size() < 30 ? kQuickSearch : 1;
      Restored lost = restored(world);
      if (lost.world && search(new_, *lost.world, states).winnable != false) continue;
      if (!old_.adapt(world, old_win) && search(old_, world, kQuickSearch).winnable != true)
        continue;
      if (cause_in(lost) != stranding.cause) continue;
      at = std::min(at, fewer.size());
      stranding = {std::move(fewer), stranding.cause, std::move(lost.notes)};
    }
  }

  std::vector<Stranding> strandings_among(
      std::vector<std::pair<std::size_t, std::size_t>> by_length) {
    constexpr std::size_t kMostExplained = 40;
    std::ranges::sort(by_length);
    std::vector<Stranding> found;
    std::set<std::size_t> explained;
    std::size_t tries = 0;
    for (const auto& [length, index] : by_length) {
      // What follows from a stranded state is no news.
      const bool follows = explained.contains(sampler_.samples()[index].parent);
      explained.insert(index);
      if (follows || ++tries > kMostExplained || (!found.empty() && !budget_.has_time())) continue;
      Stranding next{sampler_.play_to(index), cause_in(cases_[index].restored),
                     cases_[index].restored.notes};
      if (std::ranges::count(found, next.cause, &Stranding::cause) > 0) continue;
      shorten(next, cases_[index].before.win);
      found.push_back(std::move(next));
    }
    std::ranges::stable_sort(found, {}, [](const Stranding& each) { return each.moves.size(); });
    const std::size_t most = options_.search.max_dead_ends;
    if (most > 0 && found.size() > most) found.resize(most);
    return found;
  }

  PatchReport report() {
    PatchReport report;
    std::vector<std::pair<std::size_t, std::size_t>> stranded;
    for (std::size_t i = 0; i < cases_.size(); ++i) {
      const auto& [restored, after, before] = cases_[i];
      report.noted += restored.notes.empty() ? 0U : 1U;
      report.winnable += after.winnable == true ? 1U : 0U;
      report.already_lost += after.winnable == false && before.winnable == false ? 1U : 0U;
      if (after.winnable == false && before.winnable == true)
        stranded.emplace_back(sampler_.play_to(i).size(), i);
    }
    report.stranded = stranded.size();
    report.unknown =
        sampler_.samples().size() - report.winnable - report.stranded - report.already_lost;
    if (report.unknown > 0) report.stopped = budget_.stopped();
    report.strandings = strandings_among(std::move(stranded));
    std::ranges::copy_if(matches_, std::back_inserter(report.unsure), [](const EntityMatch& each) {
      return each.kind != EntityMatch::Kind::certain;
    });
    return report;
  }

  const PatchOptions& options_;
  Budget budget_;
  Edition new_;
  std::vector<EntityMatch> matches_;
  Edition old_;
  Sampler sampler_;
  Prospect first_old_;
  /// For the samples that have been restored so far.
  std::deque<Case> cases_;
};

}  // namespace
}  // namespace explorer

Result<PatchReport> try_patch(const WorldModel& old_edition, const WorldModel& new_edition,
                              const PatchOptions& options) {
  return guarded([&] {
    explorer::check_budgets(options.search);
    for (const WorldModel* edition : {&old_edition, &new_edition}) {
      if (explorer::lacks_host_rules(*edition, options.search.gameplay))
        fail(ErrorCode::invalid_value,
             "the story needs its host's rules: try the patch from the host");
    }
    return explorer::Trial(old_edition, new_edition, options).run();
  });
}

}  // namespace diorama
