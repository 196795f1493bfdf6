#include "command.hpp"
#include "diorama/document.hpp"

namespace diorama::cli {

Run keys_command(CLI::App& command) {
  auto given = std::make_shared<std::pair<std::string, Output>>();
  command.add_option("FILE", given->first, "A source")->required();
  given->second.declare(command, "The file to write, instead of printing it");
  return [given] {
    const auto& [path, output] = *given;
    Document document = must(Document::open(path));
    must(document.add_keys());
    output.write(document.bytes(), Output::Kind::story, path);
    return kAllWell;
  };
}

}  // namespace diorama::cli
