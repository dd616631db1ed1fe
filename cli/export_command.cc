#include <filesystem>
#include <memory>
#include <string>
#include <system_error>

#include "agents/roster.h"
#include "base/json.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/output_file.h"
#include "env/query/botzone_tiles.h"
#include "env/rules/presets.h"
#include "env/rules/rules_json.h"
#include "proto/rules_file.h"
#include "sdk/botzone/carried_bot.h"
#include "sdk/botzone/upload.h"
#include "sdk/onnx/onnx_model.h"
#include "sdk/sdk_folder.h"

namespace zimo {
namespace {

class ExportCommand : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Text("--agent", agent_, "pretrained, a bot file or a run's folder");
    flags.Text("--rules", rules_,
               "The room that the bot is for. It picks the pretrained bot, "
               "which is ningdu's by default");
    flags.Text("--out", out_, "The file to write, or the SDK's new folder");
    flags.Require("--out");
    flags.Text(
        "--format", format_,
        "bot, onnx, sdk or botzone. By default, bot for an --out that ends in "
        ".zimo, onnx for .onnx, and otherwise sdk");
    flags.AnyRules(any_rules_);
    flags.Json(json_);
    flags.Examples(
        "  zimo export --rules xian --out zimo-sdk\n"
        "  zimo export --agent runs/ningdu-1 --out ningdu.zimo\n"
        "  zimo export --agent ningdu.zimo --out ningdu.onnx\n"
        "  zimo export --format botzone --out zimo.elfbin");
  }

  FileUse Files() const override {
    return {.rules = {rules_}, .agents = {agent_}, .outputs = {out_}};
  }

  Status Run(const Flags& flags) override {
    ZIMO_ASSIGN_OR_RETURN(const std::string format, Format());
    Rules rules = DefaultPreset().rules;
    if (flags.Given("--rules")) {
      ZIMO_ASSIGN_OR_RETURN(rules, LoadRules(rules_, flags.encoding()));
    }
    if (format == "botzone") {
      ZIMO_ASSIGN_OR_RETURN(const Rules contest, ParseRules(kBotzoneRules));
      if (flags.Given("--rules") && rules != contest) {
        return BadInput("--rules: Botzone plays ", kBotzoneRules,
                        ", with no option changed");
      }
      rules = contest;
    }
    ZIMO_ASSIGN_OR_RETURN(const BotFile file, FindBot(rules));
    if (!flags.Given("--rules") && format != "botzone") {
      rules = file.rooms.base();
    }
    ZIMO_ASSIGN_OR_RETURN(const Bot bot, Bot::Create(file));
    ZIMO_RETURN_IF_ERROR(CheckCoverage(bot, rules, CoverageFor(any_rules_)));

    ZIMO_RETURN_IF_ERROR(Write(format, file, rules));
    if (IsStandardOutput(out_)) return Ok();
    const std::string covers = file.rooms.Name();
    return PrintLine(
        json_
            ? PrintJson({{"format", format}, {"out", out_}, {"covers", covers}})
            : Cat("Wrote ", out_, " (", format, "), for ", covers));
  }

 private:
  StatusOr<std::string> Format() const {
    if (out_.empty()) return BadInput("--out: is empty");
    std::string format = Lowercase(format_);
    if (format == "bot" || format == "onnx" || format == "sdk" ||
        format == "botzone") {
      return format;
    }
    if (!format.empty()) {
      return BadInput("unknown format ", Quoted(format_),
                      "; choose from bot, onnx, sdk, botzone");
    }
    if (Lowercase(out_).ends_with(".zimo")) return "bot";
    return Lowercase(out_).ends_with(".onnx") ? "onnx" : "sdk";
  }

  StatusOr<BotFile> FindBot(const Rules& rules) const {
    ZIMO_ASSIGN_OR_RETURN(const AgentName name, ParseAgentName(agent_));
    if (name.agent != agent_) {
      return BadInput("a bot plays at every level, so export ", name.agent,
                      " and give the level with each snapshot");
    }
    if (IsBuiltInAgent(agent_) && !IsShippedAgent(agent_)) {
      return BadInput(agent_, " has no network to export; choose pretrained, ",
                      "a bot file or a run's folder");
    }
    return FindBotFile(agent_, rules, CoverageFor(any_rules_));
  }

  Status Write(const std::string& format, const BotFile& file,
               const Rules& rules) const {
    if (format == "sdk" && (IsStandardOutput(out_) || HasPackedName(out_))) {
      return BadInput("the SDK is a folder, so it cannot be ", out_,
                      "; name a folder, or give --format bot or onnx");
    }
    if (format == "sdk") return WriteSdkFolder(out_, file, rules);
    if (format == "botzone") return WriteProgram(BotzoneUpload(file));
    if (format == "bot") return WriteOutputFile(out_, SerializeBotFile(file));
    ZIMO_ASSIGN_OR_RETURN(const std::string model,
                          SerializeOnnxModel(file, rules));
    return WriteOutputFile(out_, model);
  }

  Status WriteProgram(const std::string& bytes) const {
    namespace fs = std::filesystem;
    ZIMO_RETURN_IF_ERROR(WriteOutputFile(out_, bytes));
    // Only so that it can be tried here: an upload needs no such mark.
    std::error_code ignored;
    if (!IsStandardOutput(out_) && fs::is_regular_file(out_, ignored)) {
      fs::permissions(out_, fs::perms::owner_exec, fs::perm_options::add,
                      ignored);
    }
    return Ok();
  }

  std::string agent_ = "pretrained";
  std::string rules_;
  std::string out_;
  std::string format_;
  bool any_rules_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeExportCommand() {
  return std::make_unique<ExportCommand>();
}

}  // namespace zimo
