#include <csignal>
#include <cstdio>
#include <iostream>

#include "command.hpp"
#include "exec/serve.hpp"

namespace diorama::cli {

Run exec_command(CLI::App& command) {
  auto path = std::make_shared<std::string>();
  const CLI::Option* given = command.add_option(
      "WORLD", *path, "A source, a save or a legacy save; without one, an empty world");
  return [path, given] {
    OpenReport report{.format = Format::save};
    exec::Session session{
        must(given->count() != 0 ? open(*path, {.report = &report}) : new_world())};
    if (report.format != Format::save) session.sources.insert(*path);
#ifdef SIGPIPE
    // A client that stops reading must not cost the store its last moves.
    (void)std::signal(SIGPIPE, SIG_IGN);
#endif
    std::ios::sync_with_stdio(false);
    exec::RequestLines lines(*std::cin.rdbuf());
    while (const auto line = lines.next(session.world.limits().file_bytes)) {
      print(exec::serve(session, *line) + '\n');
      std::fflush(stdout);
    }
    exec::close_store(session);
    return kAllWell;
  };
}

}  // namespace diorama::cli
