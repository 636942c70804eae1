-- The words of the two ROMs in ecc_microcode.vhd.
library ieee;
use ieee.std_logic_1164.all;
use work.ecc_constants.all;

package ecc_instructions is
  -- The last two only take operands: a + b / 2 in the adder, and the test that a is 0 mod p.
  type unit is (
    multiplier_1, multiplier_2, multiplier_3, multiplier_4, adder, subtractor, selector,
    host_x, host_y, none, halving_adder, zero_test
  );

  -- Words a and b of the RAM set off for `load`, and the result of `store` goes to word r. Then come
  -- `delay` idle clocks. The selector obeys that bit of the routine's choices.
  type instruction is record
    delay   : natural range 0 to LONGEST_DELAY;
    load    : unit;
    a, b    : ram_address;
    choice  : natural range 0 to CHOICE_BITS - 1;
    store   : unit;
    r       : ram_address;
    is_last : std_ulogic;
  end record;

  -- A window is a 1, and then the next digits of the key: LOOKAHEAD of them, or all that are left.
  subtype window is std_ulogic_vector(LOOKAHEAD downto 0);

  -- What to run, for a state and a window. The new window lacks the digits that the routine takes.
  type dispatch is record
    routine    : natural range 0 to ROM_WORDS - 1;
    choices    : std_ulogic_vector(CHOICE_BITS - 1 downto 0);
    state      : natural range 0 to STATES - 1;
    new_window : window;
    is_final   : std_ulogic;
  end record;

  type instructions is array (0 to ROM_WORDS - 1) of instruction;
  type dispatches is array (0 to STATES * 2 ** window'length - 1) of dispatch;
end package;
