// Applies a room's settlement rows to a table, at one moment of the hand.

#ifndef ZIMO_ENV_TABLE_SETTLER_H_
#define ZIMO_ENV_TABLE_SETTLER_H_

#include <initializer_list>

#include "env/rules/compiled_rows.h"
#include "env/scoring/win.h"
#include "env/scoring/win_payment.h"
#include "env/table/table.h"

namespace zimo {

// What a row's payments are listed as.
PaidFor ReasonFor(const CompiledSettlement& row);

class Settler {
 public:
  explicit Settler(Table& table)
      : table_(table), room_(table.room()), shown_(table.public_state()) {}

  // The rows of these moments, in the order that they are written.
  void Settle(std::initializer_list<Moment> moments);

 private:
  struct Seats;

  void Classify(bool needs_waits, Seats& seats) const;
  void Apply(const CompiledSettlement& row, const Seats& seats);
  void PayOne(const CompiledSettlement& row, const Seats& seats, Seat debtor,
              Seat payee, Seat payer);
  void MoveKongMoney(const CompiledSettlement& row, Seat payer, Seat payee);

  Table& table_;
  const Room& room_;
  const PublicState& shown_;
};

}  // namespace zimo

#endif  // ZIMO_ENV_TABLE_SETTLER_H_
