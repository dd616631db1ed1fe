#include <iostream>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "base/json.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/train_flags.h"
#include "env/notation.h"
#include "logs/audit_summary.h"
#include "logs/log_reader.h"
#include "proto/rules_file.h"

namespace zimo {
namespace {

void AddRecord(const LoggedHand& hand, Json& answer) {
  const Verdict& verdict = hand.verdict;
  Json record = DealToJson(*hand.room, verdict.record.deal);
  Json actions = Json::array();
  Json unknown = Json::array();
  for (const Action action : verdict.record.actions) {
    if (verdict.unknown[actions.size()]) unknown.push_back(actions.size());
    actions.push_back(ActionText(action));
  }
  record["actions"] = std::move(actions);
  if (!verdict.complete) record["complete"] = false;
  answer["record"] = std::move(record);
  answer["unknown"] = std::move(unknown);
  answer["scores_known"] = verdict.scores_known;
  answer["players"] = hand.log ? Json(hand.log->players) : Json::array();
}

Json VerdictToJson(const LoggedHand& hand) {
  const Verdict& verdict = hand.verdict;
  Json answer = Json::object();
  if (!hand.id.is_null()) answer["id"] = hand.id;
  answer["ok"] = verdict.ok();
  answer["complete"] = verdict.complete;
  answer["scores_checked"] = verdict.scores_checked;
  if (!verdict.disagreement) return answer;
  const Disagreement& fault = *verdict.disagreement;
  answer["why"] = fault.why;
  if (fault.event) answer["event"] = *fault.event;
  answer["cause"] = fault.cause;
  answer["file"] = hand.path;
  answer["line"] = hand.line;
  return answer;
}

class AuditCommand : public Command {
 public:
  void Declare(Flags& flags) override {
    options_.threads = AvailableCores();
    flags.Texts(
        "files", paths_,
        "JSON Lines of logs or records, perhaps compressed; folders of them; "
        "or - for standard input");
    flags.Require("files");
    flags.Text("--rules", rules_,
               "Referee every hand by these rules, whatever it names");
    flags.Text("--tile-codes", tile_codes_, std::string(kTileCodesHelp));
    flags.Switch(
        "--records", records_,
        "Print JSON that also has each sound hand as a record, and no summary");
    flags.Number("--shards", options_.shards, 1, 1 << 20,
                 "Read only every Nth hand");
    flags.Number("--shard", options_.shard, 0, 1 << 20,
                 "With --shards, the first hand to read");
    flags.Threads(options_.threads);
    flags.Json(json_);
    flags.Examples(
        "  zimo audit monday.jsonl.gz --rules room.textproto\n"
        "  zimo audit hands.jsonl --json > verdicts.jsonl");
  }

  FileUse Files() const override {
    return {.inputs = paths_, .rules = {rules_}};
  }

  Status Run(const Flags& flags) override {
    if (flags.Given("--rules")) {
      ZIMO_ASSIGN_OR_RETURN(options_.rules, LoadRules(rules_));
    }
    ZIMO_ASSIGN_OR_RETURN(options_.tile_codes,
                          ParseTileCodes(tile_codes_).In("--tile-codes"));
    options_.encoding = flags.encoding();
    ZIMO_ASSIGN_OR_RETURN(const auto reader, LogReader::Open(paths_, options_));
    AuditSummary summary;
    std::string listing;
    while (const LoggedHand* hand = reader->Next()) {
      if (summary.Add(*hand)) listing += DescribeDisagreement(*hand) + "\n";
      if (!json_ && !records_) continue;
      Json answer = VerdictToJson(*hand);
      if (records_ && hand->verdict.ok()) AddRecord(*hand, answer);
      ZIMO_RETURN_IF_ERROR(PrintLine(PrintJson(answer)));
    }
    Status read = reader->status();
    if (reader->refused() || summary.empty()) return read;
    const std::string text =
        summary.Text() +
        (read.ok() ? "" : "\nNot everything could be read:\n" + read.message());
    // With JSON, standard output has a line for each hand and nothing else.
    if (json_ && !records_) std::cerr << text << "\n";
    if (!json_ && !records_) ZIMO_RETURN_IF_ERROR(PrintLine(listing + text));
    const Status checked = summary.status();
    if (read.ok() || checked.ok()) return read.ok() ? checked : read;
    return BadInput(read.message(), "\n", checked.message());
  }

 private:
  std::vector<std::string> paths_;
  std::string rules_;
  std::string tile_codes_;
  LogOptions options_;
  bool records_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeAuditCommand() {
  return std::make_unique<AuditCommand>();
}

}  // namespace zimo
