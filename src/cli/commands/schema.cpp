#include "command.hpp"
#include "diorama/source_schema.hpp"

namespace diorama::cli {

Run schema_command(CLI::App& command) {
  struct Arguments {
    std::string story;
    Output output;
  };
  auto given = std::make_shared<Arguments>();
  const CLI::Option* story =
      command.add_option("FILE", given->story, "A story whose own traits it should have too");
  given->output.declare(command, "The file to write; else it is printed");
  command.add_flag("--json")->description("Makes no difference: a schema is JSON");
  return [given, story] {
    const std::string schema = must(
        story->count() != 0 ? source_schema(must(open(given->story)).registry()) : source_schema());
    given->output.write(schema, Output::Kind::derived, given->story);
    return kAllWell;
  };
}

}  // namespace diorama::cli
