#include <memory>
#include <string>
#include <string_view>

#include "absl/strings/str_format.h"
#include "base/json.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "env/rules/preset_catalogue.h"
#include "env/rules/presets.h"
#include "env/rules/rule_fields.h"
#include "env/rules/rules_json.h"
#include "env/scoring/playable.h"
#include "eval/random_rooms.h"
#include "proto/rules_file.h"

namespace zimo {
namespace {

std::string Describe(const Preset& preset) {
  std::string text =
      Cat(preset.name, " (", preset.chinese_name, "): ", preset.summary, "\n");
  Rules rules = preset.rules;
  for (const std::string_view option : preset.options) {
    const RuleField field = FieldOf(rules, option);
    absl::StrAppendFormat(&text, "  %-24s%-19s%s\n",
                          Cat(option, "=", field.Text()),
                          preset.RangeOf(option), field.meaning);
  }
  return text;
}

class RulesCommand : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Text("name,--rules", rules_,
               "PRESET[:option=value,...] or a rules file, to check and print");
    flags.Switch("--textproto", textproto_,
                 "Print a file to edit (the default)");
    flags.Number("--random", seed_, 0, 1'000'000'000,
                 "Print a room made up from this seed, unlike any that the "
                 "general bot learnt");
    flags.Json(json_);
    flags.Exclude("--random", "--rules");
    flags.Exclude("--textproto", "--json");
    flags.Examples(
        "  zimo rules\n"
        "  zimo rules xian > room.textproto\n"
        "  zimo rules room.textproto --json");
  }

  FileUse Files() const override { return {.rules = {rules_}}; }

  Status Run(const Flags& flags) override {
    if (flags.Given("--random")) return Print(HeldOutRules(seed_));
    if (rules_.empty() && textproto_) {
      return BadInput("name the rules to print");
    }
    if (rules_.empty() && json_) return PrintLine(PrintJson(PresetCatalogue()));
    if (rules_.empty()) {
      return PrintLine(
          Join(Presets(), "\n", Describe) +
          "\nChoose options as in --rules ningdu:players=3,raised=true."
          "\nEvery preset also takes these house rules: " +
          Join(HouseRules(), ", ") +
          "."
          "\n`zimo rules PRESET` prints a file in which every rule "
          "can be changed.");
    }
    ZIMO_ASSIGN_OR_RETURN(const Rules rules,
                          LoadRules(rules_, flags.encoding()));
    ZIMO_RETURN_IF_ERROR(CheckPlayable(rules).In(rules_));
    return Print(rules);
  }

 private:
  Status Print(const Rules& rules) const {
    if (json_) return PrintLine(PrintJson(RulesToJson(rules)));
    return PrintLine(Trim(RulesToTextProto(rules)));
  }

  int seed_ = 0;
  std::string rules_;
  bool textproto_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeRulesCommand() {
  return std::make_unique<RulesCommand>();
}

}  // namespace zimo
