#include <array>

#include "diorama/loader.hpp"
#include "diorama/open.hpp"
#include "diorama/systems.hpp"
#include "exec/request.hpp"
#include "fail.hpp"
#include "hex.hpp"

namespace diorama::exec {
namespace {

// To a client, any file that does not load is a bad save; the message says why.
void load_world(const Request& r) {
  OpenReport report;
  const Result<WorldModel> before = r.world.fork();
  const Result<> outcome = load(r.world, r.text(0), {.report = &report});
  if (outcome) {
    if (report.format != Format::save) r.session.sources.emplace(r.text(0));
    // The store will refuse another story, so this is its last chance to keep the old one's play.
    if (r.session.store && before && !same_story(before->story(), r.world.story()) &&
        must(Loader::stored_baseline(*before)).hash() !=
            must(Loader::stored_baseline(r.world)).hash()) {
      (void)r.session.store->flush(*before);
    }
    return;
  }
  const ErrorCode code = outcome.error().code();
  if (code == ErrorCode::out_of_memory || code == ErrorCode::busy) must(outcome);
  throw Error(ErrorCode::bad_save, outcome.error().message());
}

// An export has none of its source's comments or layout.
void export_world(const Request& r) {
  require_not_read(r.session, r.text(0));
  must(export_source(r.world, r.text(0)));
}

// A client has no other way to hear of a failure, so one fails the request and takes it all back.
void run_ticks(const Request& r) {
  const std::int64_t count = r.json(0) ? r.json(0).integer() : 1;
  if (count < 0) throw Error(ErrorCode::invalid_value, "the number of ticks cannot be negative");
  must(r.world.transact([&] {
    for (std::int64_t i = 0; i < count; ++i) {
      const TickReport report = must(tick(r.world));
      if (!report.failures.empty()) throw Error(report.failures.front().error);
    }
  }));
  r.out.integer(ticks(r.world));
}

constexpr std::array kTimeOperations{
    Operation{"checkpoint", "[LABEL]",
              [](const Request& r) { must(r.world.checkpoint(r.json(0).text())); }},
    Operation{"undo", "", [](const Request& r) { must(r.world.undo()); }},
    Operation{"redo", "", [](const Request& r) { must(r.world.redo()); }},
    Operation{"begin", "", [](const Request& r) { must(r.world.begin()); }},
    Operation{"commit", "", [](const Request& r) { must(r.world.commit()); }},
    Operation{"rollback", "", [](const Request& r) { must(r.world.rollback()); }},
    Operation{"tick", "[COUNT]", run_ticks},
    Operation{"hash", "", [](const Request& r) { r.out.string(hex(r.world.hash())); }},
    Operation{"save", "PATH", [](const Request& r) { must(save(r.world, r.text(0))); }},
    Operation{"export", "PATH", export_world},
    Operation{"load", "PATH", load_world},
};

}  // namespace

std::span<const Operation> time_operations() { return kTimeOperations; }

}  // namespace diorama::exec
