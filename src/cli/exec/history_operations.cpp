#include <array>

#include "exec/request.hpp"

namespace diorama::exec {
namespace {

template <auto depth, auto label>
void reply_labels(const Request& r) {
  r.out.begin_array();
  for (std::size_t i = 0; i < (r.world.*depth)(); ++i) r.out.string((r.world.*label)(i));
  r.out.end_array();
}

void reply_lasting(const Request& r) {
  const std::span<const Value> names = r.world.lasting_variables();
  r.out.value(Value::list({names.begin(), names.end()}));
}

constexpr std::array kHistoryOperations{
    Operation{"undo_depth", "", [](const Request& r) { r.out.value(r.world.undo_depth()); }},
    Operation{"redo_depth", "", [](const Request& r) { r.out.value(r.world.redo_depth()); }},
    Operation{"undo_labels", "", reply_labels<&WorldModel::undo_depth, &WorldModel::undo_label>},
    Operation{"redo_labels", "", reply_labels<&WorldModel::redo_depth, &WorldModel::redo_label>},
    Operation{"transaction_depth", "",
              [](const Request& r) { r.out.value(r.world.transaction_depth()); }},
    Operation{"limit_history", "TURNS [BYTES]",
              [](const Request& r) {
                must(r.world.limit_history({r.count(0), r.count(1)}));
              }},
    Operation{"clear_history", "", [](const Request& r) { must(r.world.clear_history()); }},
    Operation{"set_lasting", "KEY LASTING",
              [](const Request& r) { must(r.world.set_lasting(r.text(0), r.json(1).boolean())); }},
    Operation{"lasting", "", reply_lasting},
};

}  // namespace

std::span<const Operation> history_operations() { return kHistoryOperations; }

}  // namespace diorama::exec
