// What an audit found, grouped so that a programmer sees which rule is wrong.

#ifndef ZIMO_LOGS_AUDIT_SUMMARY_H_
#define ZIMO_LOGS_AUDIT_SUMMARY_H_

#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "logs/log_reader.h"
#include "logs/rule_suspects.h"

namespace zimo {

class AuditSummary {
 public:
  // Gives whether the hand has a fault that is worth a line of its own: one of
  // the first few, and not in the same words as an earlier one.
  bool Add(const LoggedHand& hand);

  bool empty() const { return hands_ + unreadable_ == 0; }
  // How many hands disagree and how many lines cannot be read, and the first.
  Status status() const;

  // With disagreements it looks for their rule, which takes a second or so.
  std::string Text() const;

 private:
  struct Cause {
    std::int64_t hands = 0;
    std::string first;
  };
  struct Sample {
    std::shared_ptr<const Room> room;
    LogSample logs;
  };

  void AddToSample(const LoggedHand& hand);

  std::int64_t hands_ = 0;
  std::int64_t agreed_ = 0;
  std::int64_t unreadable_ = 0;
  std::string first_fault_;
  std::set<std::string> listed_;
  std::int64_t cut_short_ = 0;
  std::int64_t unchecked_ = 0;
  std::int64_t unknown_passes_ = 0;
  std::map<std::string, Cause> causes_;
  std::vector<Sample> samples_;  // One for each set of rules.
};

}  // namespace zimo

#endif  // ZIMO_LOGS_AUDIT_SUMMARY_H_
