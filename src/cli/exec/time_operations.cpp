#include <array>

#include "diorama/open.hpp"
#include "diorama/systems.hpp"
#include "exec/request.hpp"
#include "fail.hpp"
#include "hex.hpp"
#include "io/files.hpp"

namespace diorama::exec {
namespace {

// To a client, any file that does not load is a bad save; the message says why.
void load_world(const Request& r) {
  OpenReport report;
  const Result<> outcome = load(r.world, r.text(0), {.report = &report});
  if (outcome && report.format == Format::source) r.session.sources.emplace(r.text(0));
  if (outcome) return;
  const ErrorCode code = outcome.error().code();
  if (code == ErrorCode::out_of_memory || code == ErrorCode::busy) must(outcome);
  throw Error(ErrorCode::bad_save, outcome.error().message());
}

// An export has none of its source's comments or layout.
void export_world(const Request& r) {
  const std::filesystem::path target = io::native_path(r.text(0));
  for (const std::string& source : r.session.sources) {
    std::error_code missing;
    if (!std::filesystem::equivalent(target, io::native_path(source), missing)) continue;
    fail(ErrorCode::conflict, "{} is the source that was read: choose another name", r.text(0));
  }
  must(write_file(r.text(0), must(write_source(r.world))));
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
