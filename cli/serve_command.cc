#include <algorithm>
#include <chrono>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "base/json.h"
#include "base/json_reader.h"
#include "base/version.h"
#include "cli/commands.h"
#include "cli/default_rules.h"
#include "cli/exec_flags.h"
#include "cli/hangup_signal.h"
#include "cli/output.h"
#include "cli/output_file.h"
#include "cli/stop_signal.h"
#include "cli/train_flags.h"
#include "env/query/hand_query_json.h"
#include "serve/capacity.h"
#include "serve/decide_service.h"
#include "serve/http_server.h"
#include "serve/service_monitor.h"

namespace zimo {
namespace {

using Query = std::function<StatusOr<Json>(const Json& request)>;

// Repeats the request's `id`, so that a client can tell which one failed.
Json ErrorJson(const StatusOr<Json>& request, const Status& status) {
  const Json error = {{"error", status.message()}};
  return request.ok() ? WithIdOf(*request, error) : error;
}

// The NAME of NAME=AGENT. A path with an equals sign in it has none.
std::string NameIn(const std::string& text) {
  const std::string name = text.substr(0, text.find('='));
  const bool is_word = std::ranges::all_of(name, [](char c) {
    return !absl::ascii_ispunct(c) || c == '_' || c == '-' || c == '.';
  });
  const StatusOr<AgentName> whole = ParseAgentName(text);
  std::error_code ignored;
  const bool is_path =
      whole.ok() && std::filesystem::exists(whole->agent, ignored);
  return is_word && name != text && !is_path ? name : "";
}

AgentSource SourceOf(const std::string& text, const ExecOptions& exec) {
  const std::string name = NameIn(text);
  AgentSource source = {text, text};
  if (!name.empty()) source = {name, text.substr(name.size() + 1)};
  if (IsExecName(source.agent)) {
    source.make_fallible = std::bind_front(MakeExecAgent, source.agent, exec);
  }
  return source;
}

class ServeCommand : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Texts("--agent", agents_,
                "pretrained, which is the default, random, greedy, planner, a "
                "bot file or a run's folder, with @1 to @5 for a default "
                "level; or exec:COMMAND. Repeat it for several, and write "
                "NAME=AGENT for a name that requests can ask for");
    flags.Text("--http", http_,
               "Serve HTTP at HOST:PORT, not standard input. A PORT alone is "
               "on loopback, and port 0 picks a free one");
    flags.Text("--rules", rules_, "The rules of requests that name none");
    flags.Text("--tile-codes", tile_codes_text_, std::string(kTileCodesHelp));
    flags.Switch("--take-wins", options_.take_wins,
                 "Never pass up a win, unless a request says otherwise");
    flags.Strict(strict_);
    flags.Text("--error-log", logs_.errors,
               "Append errors and reloads to this file, not standard error");
    flags.Text("--decision-log", logs_.decisions,
               "Append each decision to this file, as a request that gives it "
               "again");
    flags.Number("--timeout", timeout_seconds_, 0.05, 600.0,
                 "Seconds that one HTTP request may take to arrive");
    flags.Number("--connections", limits_.connections, 1, 100'000,
                 "The most HTTP connections at once");
    flags.AnyRules(any_rules_);
    DeclareExecFlags(flags, exec_);
    flags.Json(json_);
    flags.Examples(
        "  zimo serve < snapshots.jsonl\n"
        "  zimo serve --http 127.0.0.1:8080\n"
        "  zimo serve --agent runs/room/bot.zimo@3 --rules room.textproto\n"
        "  zimo serve --http 8080 --agent vip=vip.zimo --agent pretrained");
  }

  FileUse Files() const override {
    FileUse use = {.rules = {rules_},
                   .outputs = {logs_.errors, logs_.decisions}};
    if (http_.empty()) use.inputs = {"-"};
    for (const std::string& agent : agents_) {
      use.agents.push_back(SourceOf(agent, exec_).agent);
    }
    return use;
  }

  Status Run(const Flags& flags) override {
    CatchHangups();
    for (std::string* log : {&logs_.errors, &logs_.decisions}) {
      if (IsStandardOutput(*log)) *log = "/dev/stdout";
      if (!HasPackedName(*log)) continue;
      return BadInput("a log is written a line at a time, so ", *log,
                      " would not be compressed; compress it on rotation");
    }
    if (agents_.empty()) agents_ = {"pretrained"};
    for (const std::string& agent : agents_) {
      options_.agents.push_back(SourceOf(agent, exec_));
    }
    options_.coverage = CoverageFor(any_rules_);
    ZIMO_ASSIGN_OR_RETURN(tile_codes_, TileCodesAsJson(tile_codes_text_));
    if (flags.Given("--rules")) {
      ZIMO_ASSIGN_OR_RETURN(options_.required_rules, LoadRulesAsJson(rules_));
    }
    ZIMO_ASSIGN_OR_RETURN(service_, DecideService::Create(options_));
    monitor_ = std::make_unique<ServiceMonitor>(logs_);
    ZIMO_RETURN_IF_ERROR(monitor_->OpenLogs());

    CatchStopSignals();
    const HangupWatcher watcher([this] { Reload(); });
    const Query decide = std::bind_front(&ServeCommand::Decide, this);
    return flags.Given("--http") ? ServeHttp(decide)
                                 : ServeLines(decide, flags.encoding());
  }

 private:
  void Reload() {
    if (const Status opened = monitor_->OpenLogs(); !opened.ok()) {
      monitor_->Failed({{"error", opened.message()}});
    }
    for (const auto& result : service_->Reload()) monitor_->Reloaded(result);
  }

  StatusOr<Json> Decide(const Json& request) const {
    Json complete;
    ZIMO_ASSIGN_OR_RETURN(
        Json answer,
        service_->Answer(request,
                         monitor_->logs_decisions() ? &complete : nullptr));
    // Checked here as well as in Ask, so that a refusal is not logged as made.
    ZIMO_RETURN_IF_ERROR(CheckStrictly(answer));
    monitor_->Decided(std::move(complete), answer);
    return answer;
  }

  Status CheckStrictly(const Json& answer) const {
    return strict_ ? CheckNothingIgnored(answer) : Ok();
  }

  StatusOr<Json> Ask(const Query& query, StatusOr<Json>& request) const {
    if (!request.ok()) return request.status();
    AddDefault("rules", options_.required_rules, *request);
    AddDefault("tile_codes", tile_codes_, *request);
    ZIMO_ASSIGN_OR_RETURN(Json answer, query(*request));
    ZIMO_RETURN_IF_ERROR(CheckStrictly(answer));
    return answer;
  }

  Status ServeLines(const Query& decide, const std::string& encoding) const {
    ZIMO_ASSIGN_OR_RETURN(Stream input, OpenFile("-"));
    JsonReader reader(std::move(input), encoding);
    while (!StopRequested()) {
      const auto entry = reader.NextLine();
      if (!entry) break;
      StatusOr<Json> request = ParseJson(entry->text);
      StatusOr<Json> answer = Ask(decide, request);
      if (!answer.ok()) {
        answer = ErrorJson(request, answer.status());
        (*answer)["line"] = entry->line;
        monitor_->Failed(*answer);
      }
      ZIMO_RETURN_IF_ERROR(PrintLine(PrintJson(*answer)));
      ZIMO_RETURN_IF_ERROR(FlushOutput());
    }
    return reader.status();
  }

  HttpResponse Respond(const Query& query, const HttpRequest& http) const {
    StatusOr<Json> request = ParseJson(http.body);
    const StatusOr<Json> answer = Ask(query, request);
    if (answer.ok()) return {.body = PrintJson(*answer) + "\n"};
    HttpResponse response = HttpResponse::Error(answer.status());
    response.body = PrintJson(ErrorJson(request, answer.status())) + "\n";
    return response;
  }

  Status ServeHttp(const Query& decide) {
    ZIMO_ASSIGN_OR_RETURN(const HttpAddress address,
                          HttpAddress::Parse(http_).In("--http"));
    limits_.request_time = std::chrono::ceil<std::chrono::milliseconds>(
        std::chrono::duration<double>(timeout_seconds_));
    const int wanted = limits_.connections;
    const Capacity capacity = FindCapacity(limits_);
    limits_.connections = capacity.connections;
    HttpServer server(limits_);
    server.Observe(std::bind_front(&ServiceMonitor::Answered, monitor_.get()));
    server.Get("/metrics",
               [this](const HttpRequest&) { return monitor_->Metrics(); });
    const auto post = [&](const std::string& path, const Query& query) {
      server.Post(path, std::bind_front(&ServeCommand::Respond, this, query));
    };
    post("/v1/decide", decide);
    post("/v1/hint", AnswerHint);
    post("/v1/score", AnswerScore);
    server.Get("/healthz", [](const HttpRequest&) -> HttpResponse {
      return {.body = PrintJson({{"ok", true}, {"version", kVersion}}) + "\n"};
    });

    ZIMO_ASSIGN_OR_RETURN(const HttpAddress bound, server.Listen(address));
    monitor_->Announce("Listening on " + bound.Url());
    if (capacity.connections < wanted) {
      monitor_->Announce(Cat("zimo: --connections is ", wanted, ", but ",
                             capacity.limited_by, " allows only ",
                             capacity.connections));
    }
    if (json_) {
      ZIMO_RETURN_IF_ERROR(
          PrintLine(PrintJson({{"url", bound.Url()}, {"port", bound.port}})));
      ZIMO_RETURN_IF_ERROR(FlushOutput());
    }
    return server.ServeUntil(StopRequested);
  }

  std::vector<std::string> agents_;
  ServiceOptions options_;
  LogPaths logs_;
  bool strict_ = false;
  std::string http_;
  std::string rules_;
  std::string tile_codes_text_;
  Json tile_codes_;
  HttpLimits limits_;
  double timeout_seconds_ =
      std::chrono::duration<double>(limits_.request_time).count();
  ExecOptions exec_;
  bool any_rules_ = false;
  bool json_ = false;

  std::unique_ptr<DecideService> service_;
  std::unique_ptr<ServiceMonitor> monitor_;
};

}  // namespace

std::unique_ptr<Command> MakeServeCommand() {
  return std::make_unique<ServeCommand>();
}

}  // namespace zimo
