// The target for the protocol of `diorama exec`.

#include "diorama/progress.hpp"
#include "exec/request.hpp"
#include "exec/serve.hpp"
#include "inputs.hpp"
#include "promises.hpp"

namespace diorama::fuzz {
namespace {

// A request may name any file and any number of ticks, and would be right to be obeyed.
bool is_safe_to_serve(std::string_view line) {
  constexpr std::int64_t kMostTicks = 20;
  return guarded([&] {
           const JsonDocument document(line);
           auto words = document.root().items();
           if (words.empty()) return true;
           const exec::Operation& operation = exec::operation_named((*words).string());
           if ((++words).empty()) return true;
           if (operation.name == "tick") return (*words).integer() <= kMostTicks;
           return !operation.usage.starts_with("PATH") && !operation.usage.starts_with("[PATH");
         })
      .value_or(true);
}

bool serve_line(exec::Session& session, std::string_view line) {
  const std::uint64_t before = session.world.hash();
  const std::string reply = exec::serve(session, line);
  promise(reply.find('\n') == std::string::npos, "a reply is one line", reply);
  const auto read = guarded([&] {
    const JsonDocument document(reply);
    return std::string(document.root()["error"].text());
  });
  promise(read.has_value(), "a reply is JSON", reply);
  if (read->empty()) return true;
  promise(*read != "corrupt" && *read != "out_of_memory", "a refusal blames the request", reply);
  promise(session.world.hash() == before, "an error changes nothing", reply);
  return false;
}

struct Conversation {
  exec::Session session;
  bool all_served = true;
};

Conversation converse(std::string_view input) {
  Conversation talk{{story(input.empty() ? 0 : static_cast<unsigned char>(input[0]))}};
  for (std::size_t end = input.find('\n'); end != std::string_view::npos;) {
    input.remove_prefix(end + 1);
    end = input.find('\n');
    const std::string_view line = input.substr(0, end);
    if (is_safe_to_serve(line) && !serve_line(talk.session, line)) talk.all_served = false;
  }
  while (talk.session.world.transaction_depth() != 0) must(talk.session.world.commit());
  return talk;
}

}  // namespace

WorldModel played(std::string_view requests) {
  Conversation talk = converse(requests);
  promise(talk.all_served, "a seed's requests are served", requests);
  return std::move(talk.session.world);
}

bool run_requests(std::string_view input) {
  const Conversation talk = converse(input);
  expect_sound(talk.session.world);
  expect_restorable(talk.session.world,
                    expect_success(write_progress(talk.session.world), "progress can be saved"));
  return talk.all_served;
}

}  // namespace diorama::fuzz
