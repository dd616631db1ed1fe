#include "env/table/ledger.h"

namespace zimo {

void Ledger::Log(Seat from, Seat to, Points amount, PaidFor reason,
                 const Working* working) {
  Payment payment = {from, to, amount * base_points_, reason};
  Amount<Points> total(amount, &payment.working);
  if (working != nullptr) {
    payment.working = *working;
  } else {
    total.State({PaidForName(payment.reason)}, amount);
  }
  total.Times({"base_points"}, base_points_);
  log_->push_back(payment);
}

}  // namespace zimo
