#include "agents/exec_agent.h"

#include <cstdint>
#include <mutex>
#include <string_view>
#include <utility>

#include "agents/fallible_agent.h"
#include "base/json.h"
#include "env/notation.h"
#include "env/query/snapshot_json.h"

namespace zimo {
namespace {

StatusOr<Action> ReadAnswer(std::string_view line, std::int64_t id,
                            const ActionSet& legal) {
  const StatusOr<Json> answer = ParseJson(line);
  if (!answer.ok() || !answer->is_object()) {
    return Failure("the program printed ", Quoted(line), ", which is not a ",
                   "JSON object in UTF-8; logs belong on standard error");
  }
  JsonFields fields(*answer);
  if (const Json* echoed = fields.Find("id");
      echoed != nullptr && AsInteger(*echoed) != id) {
    return Failure("the program answered request ", id, " with the id ",
                   Quoted(PrintJson(*echoed)));
  }
  if (fields.Has("error") && !fields.Has("action")) {
    return Failure("the program answered with an error: ",
                   PrintJson(*fields.Find("error")));
  }
  const Action action =
      fields.Take("action", ParseAction(fields.String("action")));
  if (!fields.status().ok()) {
    return Failure("the program answered ", Quoted(line), ": ",
                   fields.status().message());
  }
  if (legal.Has(action)) return action;
  return Failure("the program played an illegal action, ", ActionText(action),
                 "; legal: ", ActionsText(legal));
}

class ExecAgent : public FallibleAgent {
 public:
  ExecAgent(std::string command, ExecOptions options)
      : command_(std::move(command)), options_(std::move(options)) {}

 private:
  StatusOr<Action> TryDecide(const SeatView& view,
                             Random& /*random*/) const override {
    const std::scoped_lock lock(mutex_);
    // It may have failed while this thread waited for its turn.
    ZIMO_RETURN_IF_ERROR(status());
    StatusOr<Action> action = Ask(view).In(Cat(kExecPrefix, command_));
    if (!action.ok()) {
      Fail(action.status());
      program_.reset();
    }
    return action;
  }

  StatusOr<Action> Ask(const SeatView& view) const {
    if (program_ == nullptr || program_->inherited()) {
      program_.reset();
      ZIMO_ASSIGN_OR_RETURN(program_, ChildProcess::Start(command_));
    }
    Snapshot snapshot = TakeSnapshot(view);
    snapshot.legal = view.legal();
    Json request = SnapshotToJson(view.rules(), snapshot);
    request["id"] = ++requests_;
    ZIMO_ASSIGN_OR_RETURN(const std::string line,
                          program_->Ask(PrintJson(request), options_));
    return ReadAnswer(line, requests_, view.legal());
  }

  const std::string command_;
  const ExecOptions options_;
  mutable std::mutex mutex_;
  mutable std::unique_ptr<ChildProcess> program_;
  mutable std::int64_t requests_ = 0;
};

}  // namespace

StatusOr<std::unique_ptr<Agent>> MakeExecAgent(const std::string& name,
                                               const ExecOptions& options) {
  if (!IsExecName(name) || Trim(name.substr(kExecPrefix.size())).empty() ||
      name.find('\0') != std::string::npos) {
    return BadInput("expected exec:COMMAND, not ", Quoted(name));
  }
  if (!(options.seconds > 0)) {
    return BadInput("a program's time limit must be above 0 seconds");
  }
  return std::make_unique<ExecAgent>(name.substr(kExecPrefix.size()), options);
}

StatusOr<std::unique_ptr<Agent>> MakeAgentOrProgram(
    const std::string& name, const Rules& rules, Coverage coverage,
    const ExecOptions& options) {
  return IsExecName(name) ? MakeExecAgent(name, options)
                          : MakeAgent(name, rules, coverage);
}

}  // namespace zimo
