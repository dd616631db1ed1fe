#include <cstdint>
#include <memory>
#include <random>
#include <string>

#include "absl/strings/str_cat.h"
#include "agents/roster.h"
#include "base/json.h"
#include "cli/bots_own_rules.h"
#include "cli/commands.h"
#include "cli/exec_flags.h"
#include "cli/output.h"
#include "cli/stop_signal.h"
#include "cli/train_flags.h"
#include "logs/log_reader.h"
#include "proto/rules_file.h"
#include "serve/http_server.h"
#include "web/game_service.h"
#include "web/site.h"

namespace zimo {
namespace {

std::uint64_t FreshSeed() {
  std::random_device device;
  return std::uniform_int_distribution<std::uint64_t>()(device);
}

class PlayCommand : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Rules(rules_);
    flags.Text("--agent", agent_,
               "The agent that plays the other seats and gives advice");
    flags.Number("--port", port_, 0, 65535,
                 "The port on 127.0.0.1; 0 for any free one");
    flags.Seed(seed_);
    flags.HideDefault("--seed");
    flags.Text("--tile-codes", tile_codes_, std::string(kTileCodesHelp));
    DeclareExecFlags(flags, exec_);
    flags.Json(json_);
    flags.Examples(
        "  zimo play\n"
        "  zimo play --rules xian --agent runs/xian/bot.zimo\n"
        "Without --seed, the walls differ on each run.");
  }

  FileUse Files() const override {
    return {.rules = {rules_}, .agents = {agent_}};
  }

  Status Run(const Flags& flags) override {
    ZIMO_ASSIGN_OR_RETURN(const Rules named, LoadRules(rules_));
    ZIMO_ASSIGN_OR_RETURN(
        const Rules rules,
        RulesForAgents(flags, named, {&agent_, 1}, Coverage::kRequired));
    exec_.interrupted = StopRequested;
    const AgentMaker make = [this](const Rules& room, Coverage coverage) {
      return MakeAgentOrProgram(
          agent_ == "pretrained" && coverage == Coverage::kRequired
              ? DefaultAgentFor(room)
              : agent_,
          room, coverage, exec_);
    };
    // A mistyped agent is better told here than in the page.
    ZIMO_RETURN_IF_ERROR(make(rules, Coverage::kWaived).status());
    LogOptions logs = {.encoding = flags.encoding()};
    ZIMO_ASSIGN_OR_RETURN(logs.tile_codes,
                          ParseTileCodes(tile_codes_).In("--tile-codes"));
    GameService service({.rules = rules,
                         .agent = agent_,
                         .seed = flags.Given("--seed") ? seed_ : FreshSeed(),
                         .make_agent = make,
                         .logs = logs});
    HttpServer server(SiteLimits());
    AddSite(server, service);
    ZIMO_ASSIGN_OR_RETURN(const HttpAddress address,
                          server.Listen({.port = port_}).In("--port"));

    CatchStopSignals();
    const std::string url = address.Url() + "/";
    ZIMO_RETURN_IF_ERROR(PrintLine(
        json_ ? PrintJson({{"url", url}})
              : absl::StrCat("The table is at ", url, " (Ctrl-C stops it)")));
    ZIMO_RETURN_IF_ERROR(FlushOutput());
    return server.ServeUntil(StopRequested);
  }

 private:
  std::string rules_ = "ningdu";
  std::string agent_ = "pretrained";
  int port_ = 8136;
  std::uint64_t seed_ = 0;
  std::string tile_codes_;
  ExecOptions exec_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> MakePlayCommand() {
  return std::make_unique<PlayCommand>();
}

}  // namespace zimo
