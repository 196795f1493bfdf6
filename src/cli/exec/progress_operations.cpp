#include <array>

#include "diorama/loader.hpp"
#include "diorama/progress.hpp"
#include "exec/request.hpp"

namespace diorama::exec {
namespace {

void restore_progress(const Request& r) {
  const Json options = r.json(1);
  if (!options.is_null()) options.allow_only({"strict"});
  // A client holds no handles, so it loses nothing by the saved order of creation.
  const Result<RestoreReport> report =
      restore(r.world, r.text(0), {.strict = options["strict"].flag(), .keep_order = true});
  if (report) return encode(r.out, formats::any_value(), to_value(*report), r.encoding());
  // To a client, any file that does not restore is a bad save; the message says why.
  const ErrorCode code = report.error().code();
  const bool of_file = code != ErrorCode::conflict && code != ErrorCode::busy &&
                       code != ErrorCode::bad_request && code != ErrorCode::out_of_memory;
  throw Error(of_file ? ErrorCode::bad_save : code, report.error().message());
}

constexpr std::array kProgressOperations{
    Operation{"mark_opened", "", [](const Request& r) { must(Loader(r.world).mark_opened()); }},
    Operation{"save_progress", "PATH",
              [](const Request& r) {
                require_not_read(r.session, r.text(0));
                must(save_progress(r.world, r.text(0)));
              }},
    Operation{"restore", "PATH [OPTIONS]", restore_progress},
};

}  // namespace

std::span<const Operation> progress_operations() { return kProgressOperations; }

}  // namespace diorama::exec
