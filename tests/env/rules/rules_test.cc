#include "env/rules/rules.h"

#include <string>
#include <string_view>

#include "base/json.h"
#include "env/rules/presets.h"
#include "env/rules/room_family.h"
#include "env/rules/rule_fields.h"
#include "env/rules/rules_json.h"
#include "gtest/gtest.h"
#include "tests/support/must.h"
#include "tests/support/results.h"
#include "tests/support/rooms.h"

namespace zimo {
namespace {

Rules RulesOf(std::string_view text) { return Must(ParseRules(text)); }

StatusOr<Rules> Changed(std::string_view preset, std::string_view fields) {
  return ParseRules(Cat(R"({"preset": ")", preset, R"(", )", fields, "}"));
}

TEST(PresetTest, OptionsParseInAnyCaseAndPrintInTheShortestForm) {
  const Rules rules =
      RulesOf(" Ningdu: RAISED=True, players = 3,last_tile=false");
  EXPECT_EQ(rules.players, 3);
  EXPECT_TRUE(rules.raised);
  EXPECT_EQ(RulesName(rules), "ningdu:players=3,raised=true");
  EXPECT_EQ(RulesName(Must(Changed("xian", R"("chow": false)"))),
            "custom xian");
}

TEST(PresetTest, AMistakeIsNamedWithTheValidChoices) {
  EXPECT_TRUE(Refused(ParsePreset("riichi"),
                      "'riichi'; choose from ningdu, xian, hefei"));
  EXPECT_TRUE(Refused(ParsePreset("hefei:lower_jing=true"),
                      "no option 'lower_jing'; choose from dice,"));
  EXPECT_TRUE(Refused(ParsePreset("ningdu:bonus_tiles=9"),
                      "bonus_tiles cannot be '9'; choose from 0-8"));
  EXPECT_TRUE(Refused(ParsePreset("xian:base_points=1001"), "1-1000"));
  EXPECT_TRUE(Refused(ParsePreset("ningdu:raised=yes"), "false, true"));
  EXPECT_TRUE(Refused(ParsePreset("ningdu:raised"), "raised needs a value"));
}

TEST(RulesJsonTest, EveryRoomReadsBackFromBothForms) {
  for (const Room* room : EveryRoom()) {
    const Rules& rules = room->rules();
    for (const Json& json : {RulesToJson(rules), RulesToShortJson(rules)}) {
      EXPECT_TRUE(RulesOf(PrintJson(json)) == rules) << PrintJson(json);
    }
  }
}

// A slip in the list of fields would leave two names on one member.
TEST(RulesJsonTest, EachFieldSetsItsOwnMemberAndIsPrinted) {
  Rules original = DefaultPreset().rules;
  const std::vector<RuleField> before = FieldsOf(original);
  for (std::size_t i = 0; i < before.size(); ++i) {
    Rules rules = original;
    const std::vector<RuleField> after = FieldsOf(rules);
    std::vector<std::string> values = after[i].Values();
    if (values.empty()) values = {after[i].is_number() ? "7" : "123456789m"};
    std::erase(values, after[i].Text());
    Must(after[i].Set(values.front()));
    for (std::size_t j = 0; j < before.size(); ++j) {
      EXPECT_EQ(after[j].Text() != before[j].Text(), i == j) << after[j].Path();
    }
    EXPECT_NE(PrintJson(RulesToJson(rules)), PrintJson(RulesToJson(original)))
        << after[i].Path();
  }
}

TEST(RulesJsonTest, AnObjectGivesOnlyWhatDiffersFromItsPreset) {
  Rules expected = RulesOf("hefei:base_points=5");
  expected.zui.win = 20;
  expected.pung = true;
  EXPECT_TRUE(Must(Changed("hefei:base_points=5",
                           R"("zui": {"win": 20.0}, "Pung": true,
                              "chow": null)")) == expected);
}

TEST(RulesJsonTest, BadFieldsAreNamed) {
  EXPECT_TRUE(Refused(ParseRules("{}"), "preset is missing"));
  EXPECT_TRUE(Refused(ParseRules(R"({"prest": "xian"})"), "'prest'"));
  EXPECT_TRUE(Refused(RulesFromJson(3), "a preset string or a rules object"));
  EXPECT_TRUE(Refused(Changed("xian", R"("zui": {"wins": 1})"),
                      "unknown field 'wins' in zui; choose from win,"));
  EXPECT_TRUE(Refused(Changed("xian", R"("zui": {"win": -1})"),
                      "zui.win cannot be '-1'; choose from 0-10000"));
  EXPECT_TRUE(Refused(Changed("xian", R"("zui": 3)"), "zui: expected"));
  EXPECT_TRUE(Refused(Changed("xian", R"("players": 2.5)"), "players"));
  EXPECT_TRUE(Refused(Changed("xian", R"("format_version": 3)"), "newer"));
}

TEST(RulesJsonTest, ImpossibleMixesAreRefused) {
  const struct {
    std::string_view preset, fields, words;
  } mixes[] = {
      {"hefei", R"("lower_jing": true)", "needs jing=true"},
      {"hefei", R"("raised": true)", "needs scoring=ladder"},
      {"hefei", R"("last_tile": true)", "needs scoring=ladder"},
      {"ningdu", R"("self_draw_bonus": "always")", "needs scoring=zui"},
      {"ningdu", R"("streak_bonus": true)", "needs next_dealer=rotate"},
      {"ningdu", R"("follow_loses_deal": true)", "needs next_dealer=rotate"},
      {"xian", R"("players": 3)", "dice=none"},
      {"xian", R"("players": 3, "dice": "none")", "sea_zone"},
      {"xian", R"("jing_points": {"surge_from": 3})", "surge_offset"},
      {"ningdu", R"("tiles": "123m")", "a suit has ranks 1-9"},
      {"ningdu", R"("tiles": "1234567z")", "at least one suit"},
      {"ningdu", R"("tiles": "123456789m")", "need 54 tiles, not 36"},
      {"xian", R"("tiles": "123456789m 123456789p")", "need 77 tiles"},
      {"ningdu", R"("thirteen_orphans": true)", "needs scoring=patterns"},
      {"ningdu", R"("scoring": "patterns")", "at least one row"},
      {"ningdu", R"("patterns": [{"name": "a", "value": 1}])",
       "need scoring=patterns"},
      {"ningdu", R"("more_than_ten": true)", "need scoring=zui"},
      {"ningdu", R"("claim_wilds": false)", "need wild_tiles or jing"},
      {"ningdu", R"("own_discard_bars": true)", "needs a passed_win"},
      {"ningdu", R"("wild_tiles": "C F P")", "at most two kinds"},
      {"ningdu", R"("exchange": true)", "one kind of honour"},
      {"ningdu", R"("cap": 4, "min_value": 6)", "above cap"},
      {"ningdu", R"("min_value": 100)", "no win is worth"},
      {"shaanxi", R"("min_value": 5)", "no win is worth"},
      {"shaanxi", R"("self_draw": "add_fan")", "multiplies by 1"},
      {"xian", R"("must_win": true, "passed_win": "until_draw")",
       "no win could be passed"},
      {"hefei", R"("chow_twins": true)", "needs chow=true"},
      {"hefei", R"("kong_feeder_pays_all": true)", "needs direct_kong"},
      {"hefei", R"("refund_kongs_when_drawn": true)", "need kong_payments"},
      {"xian", R"("robbed_pays_all": true)", "needs rob_kongs"},
      {"sichuan", R"("players": 2)", "three or four players"},
      {"sichuan", R"("cap": 64)", "in fan here"},
      {"sichuan", R"("thirteen_orphans": true)", "every 1, 9 and honour"},
      {"sichuan", R"("tiles": "123456789m 123456789p")", "all three suits"},
      {"sichuan", R"("bonus_tiles": 2, "bonus_from": "wall")", "next draws"},
      {"hongzhong", R"("passed_win": "until_draw")", "needs discard_wins"},
      {"hongzhong", R"("tiles": "123456789m 123456789p")", "among the tiles"},
      {"shaanxi", R"("after_win": "out")", "at most 112 tiles"},
  };
  for (const auto& mix : mixes) {
    EXPECT_TRUE(Refused(Changed(mix.preset, mix.fields), mix.words));
  }
}

TEST(RulesJsonTest, ABadRowOfPatternsIsNamedWithItsFault) {
  const struct {
    std::string_view row, words;
  } rows[] = {
      {R"("when": ["all_pung"])",
       "'a': unknown test 'all_pung'; choose from sets,"},
      {R"("when": ["kongs => 2"])", "cannot read the test"},
      {R"("when": ["kongs >= 5"])", "from 0 to 4"},
      {R"("when": "kongs > 2, not kongs")", "no hand passes"},
      {R"("when": ["all_pungs", "seven_pairs"])", "no win has both"},
      {R"("when": ["half_suit"])", "needs honours"},
      {R"("when": ["wilds"])", "needs wild_tiles"},
      {R"("per": "pure_suit")", "not a count"},
      {R"("replaces": ["b"])", "no other row is named 'b'"},
      {R"("wen": [])", "unknown field 'wen'"},
      {R"("per": ""}, {"name": "a", "value": 2)", "two rows"},
      {R"("replaces": "b"}, {"name": "b", "value": 2, "replaces": "a")",
       "replaced by a row that it replaces"},
  };
  for (const auto& [row, words] : rows) {
    EXPECT_TRUE(Refused(
        Changed("sichuan",
                Cat(R"("patterns": [{"name": "a", "value": 1, )", row, "}]")),
        words));
  }
}

TEST(PresetTest, ShorthandsAndHouseRulesPrintAsTheyWereGiven) {
  for (const std::string_view text :
       {"sichuan:blood_flow=true,cap=5,self_draw=add_fan", "hongzhong:birds=6",
        "shaanxi:honours=false,self_draw_only=true",
        "ningdu:bonus_tiles=7,cap=10,must_win=true"}) {
    EXPECT_EQ(RulesName(RulesOf(text)), text);
  }
  // A shorthand overrules the fields that it stands for, wherever it is.
  EXPECT_TRUE(
      Must(Changed("shaanxi",
                   R"("self_draw_only": true, "discard_wins": true)")) ==
      RulesOf("shaanxi:self_draw_only=true"));
}

TEST(RulesJsonTest, AShorthandTakesEffectOnAnyPreset) {
  EXPECT_EQ(Must(Changed("hongzhong", R"("honours": true)")).tiles, kAllKinds);
  EXPECT_EQ(Must(Changed("hongzhong", R"("honours": false)")),
            RulesOf("hongzhong"));
  EXPECT_EQ(
      Must(Changed("hongzhong", R"("self_draw": "add_base")")).self_draw_extra,
      1);
}

TEST(RoomFamilyTest, CoversOnlyTheUsualValuesOfAnOption) {
  const RoomFamily ningdu = Must(RoomFamily::AllRooms(RulesOf("ningdu")));
  EXPECT_TRUE(Refused(ningdu.Covers(RulesOf("ningdu:bonus_tiles=8")),
                      "bonus_tiles is 8"));
  EXPECT_TRUE(
      IsOk(ningdu.Covers(RulesOf("ningdu:must_win=true,hidden_kongs=true"))));
  const RoomFamily sichuan = Must(RoomFamily::AllRooms(RulesOf("sichuan")));
  for (const Rules& room : sichuan.Rooms()) {
    EXPECT_TRUE(IsOk(sichuan.Covers(room)));
  }
  Rules changed = sichuan.base();
  ++changed.patterns[0].value;
  EXPECT_TRUE(Refused(sichuan.Covers(changed), "the patterns differ"));
}

TEST(RoomFamilyTest, CountsTheRoomsThatDifferInPlay) {
  EXPECT_EQ(RoomsOfPreset("ningdu").size(), 84);
  EXPECT_EQ(RoomsOfPreset("xian").size(), 32);
  EXPECT_EQ(RoomsOfPreset("hefei").size(), 16);
  EXPECT_EQ(RoomsOfPreset("sichuan").size(), 48);
  EXPECT_EQ(RoomsOfPreset("hongzhong").size(), 12);
  EXPECT_EQ(RoomsOfPreset("shaanxi").size(), 40);
  EXPECT_TRUE(RoomsOfPreset("xian").front()->rules() == RulesOf("xian"));
}

TEST(RoomFamilyTest, CoversItsOwnRooms) {
  for (const std::string_view base :
       {"ningdu", "ningdu:bonus_mode=dealer",
        "ningdu:bonus_tiles=2,bonus_mode=dealer"}) {
    const RoomFamily family =
        Must(RoomFamily::Varying(RulesOf(base), {"bonus_tiles", "raised"}));
    EXPECT_EQ(family.Rooms().size(), 8);
    for (const Rules& room : family.Rooms()) {
      EXPECT_TRUE(IsOk(family.Covers(room))) << base;
    }
  }
}

TEST(RoomFamilyTest, NamesWhatDiffersButIgnoresDiceAndBasePoints) {
  const RoomFamily family(RulesOf("xian"));
  EXPECT_TRUE(IsOk(family.Covers(RulesOf("xian:dice=twice,base_points=5"))));
  EXPECT_TRUE(Refused(family.Covers(RulesOf("xian:lower_jing=true")),
                      "lower_jing is true, not false"));
  EXPECT_TRUE(Refused(family.Covers(RulesOf("ningdu")), " more"));
  EXPECT_TRUE(
      Refused(RoomFamily::Varying(family.base(), {"raised"}), "no option"));
  EXPECT_TRUE(
      Refused(RoomFamily::Varying(family.base(), {"dice", "dice"}), "twice"));
}

}  // namespace
}  // namespace zimo
