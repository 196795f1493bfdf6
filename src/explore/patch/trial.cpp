// Restores each sample of the old edition on the new one, and judges it.

#include <algorithm>
#include <set>

#include "accepted.hpp"
#include "diorama/grid/board.hpp"
#include "diorama/patch.hpp"
#include "fail.hpp"
#include "move_line.hpp"
#include "sampler.hpp"
#include "searches.hpp"
#include "verdicts.hpp"
#include "walkthrough_player.hpp"

namespace diorama {
namespace explorer {
namespace {

constexpr std::size_t kGlance = 1;
/// Enough to settle most states of a small story.
constexpr std::size_t kQuickSearch = 2'000;
constexpr std::size_t kLongSearch = 100'000;

/// One state in one edition.
struct Inquiry : Prospect {
  bool has_adapted = false;
};

struct Restored {
  /// None if the restore failed; its error is then the only note.
  std::optional<WorldModel> world{};
  std::vector<std::string> notes{};
};

struct Case {
  Restored restored{};
  Inquiry after{};
  Inquiry before{};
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
        sampler_(old_, either(old_.clock(), new_.clock())) {
    constexpr double kForJudging = 0.85;
    budget_.share_of_time = kForJudging;
  }

  PatchReport run() && {
    require_one_story();
    take_paths();
    // Before the sampler can use up the time.
    judge(0, kLongSearch);
    sampler_.add_waits(budget_);
    sampler_.add_others(options_.max_plays, budget_);
    // The second round costs little, and settles what follows from the whole of the first.
    for (const std::size_t states :
         {kGlance, kGlance, kQuickSearch, kLongSearch, 10 * kLongSearch}) {
      for (std::size_t i = states > kLongSearch ? 0 : 1;
           i < sampler_.samples().size() && budget_.may_go_on(); ++i)
        judge(i, states);
    }
    return report();
  }

 private:
  // Another story is the caller's mistake, and no finding.
  void require_one_story() {
    WorldModel first = must(new_.start().fork());
    const Result<RestoreReport> report = restore_memory(first, must(write_progress(old_.start())));
    if (accepted(report)) return;
    if (report.error().code() != ErrorCode::bad_save) must(report);
    fail(ErrorCode::bad_save,
         R"(the old edition is of another story: the two must have the same "story", or title)");
  }

  void take_paths() {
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
    old_verdicts_.learn(old_.start(), first_old_, budget_.states);
    sampler_.add_path(first_old_.win);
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
    was_hurried_ |= found.stopped == SearchStop::time;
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

  void settle(Edition& edition, Verdicts& verdicts, const WorldModel& world, const Sample& sample,
              Inquiry& inquiry, const Prospect& like, std::size_t states) {
    if (inquiry.winnable) return;
    Prospect& prospect = inquiry;
    prospect = verdicts.recall(world);
    if (prospect.winnable) return;
    const std::size_t spent = budget_.states;
    prospect = prove(edition, world, sample, inquiry.has_adapted, like, states);
    verdicts.learn(world, prospect, budget_.states - spent);
  }

  Prospect prove(Edition& edition, const WorldModel& world, const Sample& sample, bool& has_adapted,
                 const Prospect& like, std::size_t states) {
    std::span<const Move> known = like.win;
    const bool is_on_its_way = !known.empty() && !sample.moves.empty() &&
                               sample.like == sample.parent &&
                               known.front().text == sample.moves.front().text;
    if (is_on_its_way) known = known.subspan(1);
    if (like.winnable == true && !std::exchange(has_adapted, true)) {
      if (std::optional<Moves> win = edition.adapt(world, known)) return {true, *std::move(win)};
    }
    const bool is_guided =
        states == kLongSearch && !known.empty() && &sample != &sampler_.samples().front();
    return search(edition, world, states, is_guided ? guide_of(known) : "");
  }

  // The old edition is asked only about states that are lost in the new, and those that they are
  // like.
  void settle_before(std::size_t index, std::size_t states) {
    std::vector<std::size_t> chain{index};
    while (chain.back() != 0 && !cases_[chain.back()].before.winnable)
      chain.push_back(sampler_.samples()[chain.back()].like);
    for (auto each = chain.rbegin(); each != chain.rend(); ++each) {
      const Sample& sample = sampler_.samples()[*each];
      settle(old_, old_verdicts_, sample.world, sample, cases_[*each].before,
             cases_[sample.like].before, *each == index ? states : kGlance);
    }
  }

  void judge(std::size_t index, std::size_t states) {
    const Sample& sample = sampler_.samples()[index];
    if (index == cases_.size())
      cases_.push_back({restored(sample.world), {}, {index == 0 ? first_old_ : Prospect()}});
    Case& tried = cases_[index];
    if (tried.restored.world) {
      settle(new_, new_verdicts_, *tried.restored.world, sample, tried.after,
             index == 0 ? first_old_ : cases_[sample.like].after, states);
    } else {
      tried.after.winnable = false;
    }
    // The start has had a longer search already.
    if (tried.after.winnable == false && (index > 0 || states > kLongSearch))
      settle_before(index, states);
  }

  std::string cause_in(const Restored& lost) {
    return lost.world ? why_lost(*lost.world, new_.options()) : "the save cannot be restored";
  }

  // Leaves out each move without which the play is still stranded, and for the same cause.
  void shorten(Stranding& stranding, std::span<const Move> old_win) {
    bool has_just_shortened = false;
    for (std::size_t at = stranding.moves.size(); at-- > 0 && budget_.has_time();) {
      // Leaving out the next has been tried, and comes to the same.
      if (at + 1 < stranding.moves.size() && !has_just_shortened &&
          line_of(stranding.moves[at]) == line_of(stranding.moves[at + 1]))
        continue;
      has_just_shortened = false;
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
      has_just_shortened = true;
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
      report.maybe_stranded += after.winnable == false && !before.winnable ? 1U : 0U;
      if (after.winnable == false && before.winnable == true)
        stranded.emplace_back(sampler_.play_to(i).size(), i);
    }
    report.stranded = stranded.size();
    report.unknown =
        sampler_.samples().size() - report.winnable - report.stranded - report.already_lost;
    if (report.unknown > 0) {
      const bool has_budget_left = budget_.stopped() == SearchStop::none;
      report.stopped = has_budget_left && was_hurried_ ? SearchStop::time : budget_.stopped();
    }
    const Case& start = cases_.front();
    report.unwinnable = start.after.winnable == false && start.before.winnable != false;
    report.strandings = strandings_among(std::move(stranded));
    for (EntityMatch match : matches_) {
      if (match.kind == EntityMatch::Kind::certain) continue;
      if (grid::level_of(old_.start(), match.before)) {
        const grid::Cell cell = grid::cell_of(old_.start(), match.before);
        match.place += fmt::format(" at ({}, {})", cell.x, cell.y);
      }
      report.unsure.push_back(std::move(match));
    }
    return report;
  }

  const PatchOptions& options_;
  Budget budget_;
  Edition new_;
  std::vector<EntityMatch> matches_;
  Edition old_;
  Sampler sampler_;
  Verdicts old_verdicts_{old_};
  Verdicts new_verdicts_{new_};
  Prospect first_old_;
  /// Whether some search has run out of its share of the time.
  bool was_hurried_ = false;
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
