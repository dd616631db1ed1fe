#include <memory>
#include <string>
#include <vector>

#include "absl/strings/str_format.h"
#include "agents/roster.h"
#include "base/json.h"
#include "base/thread_pool.h"
#include "cli/answer_file.h"
#include "cli/commands.h"
#include "cli/exec_flags.h"
#include "cli/train_flags.h"
#include "env/notation.h"
#include "env/query/json_fields.h"
#include "env/query/position.h"
#include "env/query/request.h"
#include "env/query/snapshot_json.h"
#include "eval/analysis.h"

namespace zimo {
namespace {

Json ValueToJson(const ActionValue& value) {
  return {
      {"action", ActionText(value.action)}, {"points", value.points.mean()},
      {"ci95", value.points.Ci95()},        {"behind", value.behind.mean()},
      {"behind_ci95", value.behind.Ci95()}, {"playouts", value.points.count()}};
}

std::string DescribeValues(const Json& /*request*/, const Json& answer) {
  std::string text =
      "action         points           behind the best  playouts";
  for (const Json& value : answer["actions"]) {
    absl::StrAppendFormat(
        &text, "\n%-12s %+8.2f ± %-7.2f %6.2f ± %-7.2f %8d",
        value["action"].get<std::string>(), value["points"].get<double>(),
        value["ci95"].get<double>(), value["behind"].get<double>(),
        value["behind_ci95"].get<double>(), value["playouts"].get<int>());
  }
  return text;
}

class AnalyzeCommand : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Text("file", path_,
               "JSON Lines of snapshots, or - for standard input");
    flags.Require("file");
    flags.Text("--rules", rules_, "The rules of snapshots that name none");
    flags.Text("--tile-codes", tile_codes_, std::string(kTileCodesHelp));
    flags.Text("--agent", agent_,
               "Who plays every seat after the action: by default pretrained, "
               "or planner where no bot is shipped");
    flags.Number("--playouts", options_.playouts, 2, kMaxPlayouts,
                 "For each action that stays in contention");
    flags.Seed(options_.seed);
    flags.Threads(threads_);
    flags.AnyRules(any_rules_);
    DeclareExecFlags(flags, exec_);
    flags.Strict(strict_);
    flags.Json(json_);
    flags.Examples("  zimo analyze positions.jsonl --playouts 5000");
  }

  FileUse Files() const override {
    return {.inputs = {path_}, .rules = {rules_}, .agents = {agent_}};
  }

  Status Run(const Flags& flags) override {
    ThreadPool pool(threads_);
    const auto answer = [&](const Json& request) {
      return Answer(request, pool);
    };
    return AnswerFile(path_, flags.encoding(),
                      {answer, json_ ? nullptr : DescribeValues, rules_,
                       strict_, tile_codes_});
  }

 private:
  StatusOr<Json> Answer(const Json& request, ThreadPool& pool) const {
    ZIMO_ASSIGN_OR_RETURN(const Room room, ReadRoom(request));
    ZIMO_ASSIGN_OR_RETURN(
        const Request read,
        ReadRequest(request, Question::kAction, &room.rules()));
    ZIMO_ASSIGN_OR_RETURN(const Position position,
                          PositionFromRequest(room, read));
    ZIMO_ASSIGN_OR_RETURN(
        const std::unique_ptr<Agent> agent,
        MakeAgentOrProgram(
            agent_.empty() ? DefaultAgentFor(room.rules()) : agent_,
            room.rules(), CoverageFor(any_rules_), exec_));
    ZIMO_ASSIGN_OR_RETURN(const std::vector<ActionValue> values,
                          Analyze(position, *agent, options_, pool));
    Json answer = Json::object();
    for (const ActionValue& value : values) {
      answer["actions"].push_back(ValueToJson(value));
    }
    return read.Answer(answer);
  }

  std::string path_;
  std::string rules_;
  std::string tile_codes_;
  std::string agent_;
  AnalysisOptions options_;
  int threads_ = AvailableCores();
  ExecOptions exec_;
  bool any_rules_ = false;
  bool strict_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeAnalyzeCommand() {
  return std::make_unique<AnalyzeCommand>();
}

}  // namespace zimo
