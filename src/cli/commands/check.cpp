#include "diorama/check.hpp"

#include <algorithm>

#include "command.hpp"
#include "fail.hpp"

namespace diorama::cli {
namespace {

void print_findings(const std::vector<Finding>& findings) {
  for (const Finding& finding : findings) {
    const auto [line, column] = finding.position;
    print(printable(fmt::format("{}{}: {}: {}{}{} [{}]", finding.file,
                                line != 0 ? fmt::format(":{}:{}", line, column) : "",
                                to_string(finding.severity), finding.name,
                                finding.name.empty() ? "" : ": ", finding.message, finding.code)));
    print(fmt::format("\n  fix: {}\n", finding.fix));
  }
  if (findings.empty()) return;
  const auto counted = [&](Severity severity) {
    const auto count = std::ranges::count(findings, severity, &Finding::severity);
    return fmt::format("{} {}{}", count, to_string(severity), count == 1 ? "" : "s");
  };
  print(fmt::format("{}, {}\n", counted(Severity::error), counted(Severity::warning)));
}

void print_findings_as_json(const std::vector<Finding>& findings) {
  JsonWriter out(JsonWriter::Style::spaced);
  out.begin_object();
  out.key("findings").begin_array();
  for (const Finding& finding : findings) {
    out.line(1).begin_object();
    out.key("severity").string(to_string(finding.severity));
    out.key("code").string(finding.code);
    out.key("file").string(finding.file);
    out.key("line").integer(finding.position.line);
    out.key("column").integer(finding.position.column);
    out.key("name").string(finding.name);
    out.key("message").string(finding.message);
    out.key("fix").string(finding.fix);
    out.end_object();
  }
  out.end_array();
  out.end_object();
  print_json(out);
}

}  // namespace

Run check_command(CLI::App& command) {
  auto path = std::make_shared<std::string>();
  command.add_option("FILE", *path, "A source, a save or a legacy save")->required();
  const CLI::Option* json = command.add_flag("--json")->description("The findings as JSON");
  return [path, json] {
    const std::vector<Finding> findings = must(check_file(*path));
    (json->count() != 0 ? print_findings_as_json : print_findings)(findings);
    return findings.empty() ? kAllWell : kFindings;
  };
}

}  // namespace diorama::cli
