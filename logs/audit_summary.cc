#include "logs/audit_summary.h"

#include <algorithm>
#include <cstddef>
#include <functional>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "env/rules/presets.h"

namespace zimo {
namespace {

constexpr std::size_t kMostFaultsListed = 20;
constexpr std::size_t kMostRoomsSampled = 8;
// Of the logs that agree, and as many of those that do not.
constexpr std::size_t kSampleLogs = 200;

}  // namespace

bool AuditSummary::Add(const LoggedHand& hand) {
  const Verdict& verdict = hand.verdict;
  ++(hand.readable ? hands_ : unreadable_);
  AddToSample(hand);
  if (!verdict.disagreement) {
    ++agreed_;
    cut_short_ += !verdict.complete;
    unchecked_ += verdict.complete && !verdict.scores_checked;
    unknown_passes_ += std::ranges::count(verdict.unknown, true);
    return false;
  }
  Cause& cause = causes_[verdict.disagreement->cause];
  if (cause.hands++ == 0) cause.first = DescribeDisagreement(hand);
  if (first_fault_.empty()) first_fault_ = cause.first;
  if (listed_.size() == kMostFaultsListed) return false;
  // Two lines that are unreadable for one reason differ in a time or a column.
  std::string words = verdict.disagreement->why;
  if (!hand.readable) std::erase_if(words, absl::ascii_isdigit);
  return listed_.insert(words).second;
}

Status AuditSummary::status() const {
  std::vector<std::string> faults;
  if (agreed_ < hands_) {
    faults.push_back(Cat(hands_ - agreed_, " of ", hands_, " hands disagree"));
  }
  if (unreadable_ > 0) {
    faults.push_back(Cat(unreadable_, " line(s) cannot be read"));
  }
  if (faults.empty()) return Ok();
  return BadInput(Join(faults, " and "), "; the first is ", first_fault_);
}

// A room gets a sample at its first disagreement.
void AuditSummary::AddToSample(const LoggedHand& hand) {
  if (!hand.log) return;
  auto sample = std::ranges::find_if(samples_, [&](const Sample& kept) {
    return kept.room->rules() == hand.room->rules();
  });
  if (sample == samples_.end()) {
    if (hand.verdict.ok() || samples_.size() == kMostRoomsSampled) return;
    sample = samples_.insert(sample, {hand.room, {}});
  }
  std::vector<Log>& logs =
      hand.verdict.ok() ? sample->logs.agreeing : sample->logs.disagreeing;
  if (logs.size() < kSampleLogs) logs.push_back(*hand.log);
}

std::string AuditSummary::Text() const {
  std::string text = absl::StrFormat(
      "%d of %d hands agree with the rules. Of those, %d stop early and %d "
      "more have no scores that could be checked; %d passes may have been "
      "outbid claims.",
      agreed_, hands_, cut_short_, unchecked_, unknown_passes_);
  std::vector<std::pair<std::string, Cause>> causes(causes_.begin(),
                                                    causes_.end());
  std::ranges::stable_sort(causes, std::greater(), [](const auto& entry) {
    return entry.second.hands;
  });
  for (const auto& [name, cause] : causes) {
    absl::StrAppendFormat(&text, "\n%8d  %s\n          first: %s", cause.hands,
                          name, cause.first);
  }
  for (const Sample& sample : samples_) {
    const std::string rules = RulesName(sample.room->rules());
    const std::vector<Suspect> suspects =
        FindSuspects(sample.room->rules(), sample.logs);
    if (suspects.empty()) {
      absl::StrAppend(&text, "\nNo change of one rule of ", rules,
                      " explains them.");
    }
    for (const Suspect& suspect : suspects) {
      absl::StrAppendFormat(&text,
                            "\nSuspect %s: it is %s in %s. With %s, %d of %d "
                            "sampled disagreements go away, and %d of %d other "
                            "hands disagree.",
                            suspect.field, suspect.now, rules, suspect.better,
                            suspect.mended, sample.logs.disagreeing.size(),
                            suspect.spoilt, sample.logs.agreeing.size());
    }
  }
  return text;
}

}  // namespace zimo
