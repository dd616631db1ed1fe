#include "proto/rules_file.h"

#include <string>
#include <vector>

#include "base/file.h"
#include "env/rules/presets.h"
#include "env/rules/rule_fields.h"
#include "gtest/gtest.h"
#include "proto/rules.pb.h"
#include "proto/rules_reference.h"
#include "tests/support/must.h"
#include "tests/support/results.h"

namespace zimo {
namespace {

TEST(RulesFile, EveryPresetSurvivesPrinting) {
  for (const Preset& preset : Presets()) {
    EXPECT_TRUE(Must(RulesFromTextProto(RulesToTextProto(preset.rules))) ==
                preset.rules);
  }
}

TEST(RulesFile, AUsersWordsInARowSurvivePrinting) {
  Rules rules = Must(ParsePreset("hongzhong"));
  rules.patterns[0].label = R"(无"鬼"\ # })";
  EXPECT_TRUE(Must(RulesFromTextProto(RulesToTextProto(rules))) == rules);
}

TEST(RulesFile, TheSchemaAndTheReferenceAreUpToDate) {
  SCOPED_TRACE("run ./zimo bazel run //proto:update");
  EXPECT_EQ(Must(ReadFile("proto/rules.proto", 1 << 20)), RulesSchema());
  EXPECT_EQ(Must(ReadFile("docs/rules/fields.md", 1 << 20)), RulesReference());
}

TEST(RulesFile, APresetsFileMeansTheSameToProtobuf) {
  for (const Preset& preset : Presets()) {
    Rules rules = Must(LoadRules(Cat("rooms/", preset.name, ".textproto")));
    EXPECT_EQ(rules.preset, "blank");
    rules.preset = preset.name;
    EXPECT_TRUE(rules == preset.rules) << preset.name;
  }
}

TEST(RulesFile, OneEmptyRowClearsAList) {
  const Rules rules =
      Must(RulesFromTextProto("preset: 'shanxi' settlements {}"));
  EXPECT_TRUE(rules.settlements.empty());
  EXPECT_EQ(rules.payments.size(), 2);
  EXPECT_TRUE(Must(RulesFromTextProto(RulesToTextProto(rules))) == rules);
}

TEST(RulesFile, TheExampleRoomsLoad) {
  EXPECT_EQ(
      Must(LoadRules("docs/rules/examples/zhuanzhuan.textproto")).dealer_extra,
      1);
  EXPECT_TRUE(Must(LoadRules("docs/rules/examples/tuidaohu.textproto"))
                  .kong_feeder_pays_all);
}

TEST(RulesFile, TheSchemaHasEveryField) {
  Rules rules;
  std::vector<RuleField> fields = FieldsOf(rules);
  for (const RuleField& field : ShorthandsOf(rules)) fields.push_back(field);
  for (const RuleField& field : fields) {
    const auto* message = proto::Rules::descriptor();
    if (!field.group.empty()) {
      message = message->FindFieldByName(field.group)->message_type();
    }
    EXPECT_NE(message->FindFieldByName(field.name), nullptr) << field.Path();
  }
}

TEST(RulesFile, ChangesOnlyWhatItNames) {
  Rules expected = Must(ParsePreset("hefei"));
  expected.pung = true;
  expected.zui.win = 0;
  EXPECT_TRUE(Must(RulesFromTextProto(
                  "Preset: 'hefei' PUNG: true  # 碰\nzui { win: 0 }")) ==
              expected);
}

TEST(RulesFile, ACommentEndsAtAnyLineEnd) {
  for (const std::string end : {"\n", "\r\n", "\r"}) {
    const std::string path = testing::TempDir() + "/line_ends.textproto";
    Must(WriteFile(path, "preset: 'hefei' # 碰" + end + "pung: true"));
    EXPECT_TRUE(Must(LoadRules(path)).pung);
  }
}

TEST(RulesFile, NamesWhatIsWrong) {
  const auto read = [](const std::string& text) {
    return RulesFromTextProto("preset: 'xian'\n" + text);
  };
  EXPECT_TRUE(Refused(read("zui { pure_siut: 1 }"), "line 2"));
  EXPECT_TRUE(Refused(read("zui { pure_siut: 1 }"), "pure_siut"));
  EXPECT_TRUE(Refused(read("zui { pure_siut: 1 }"), "pure_suit"));
  EXPECT_TRUE(Refused(read("dice: 'thrice'"), "none, once, twice"));
  EXPECT_TRUE(Refused(read("dice: twice"), "quotes"));
  EXPECT_TRUE(Refused(read("raised: true"), "needs scoring=ladder"));
  EXPECT_TRUE(Refused(read("format_version: 3 flowers: true"), "newer Zimo"));
  EXPECT_TRUE(
      Refused(LoadRules("absent.textproto"), "cannot read absent.textproto"));
}

}  // namespace
}  // namespace zimo
