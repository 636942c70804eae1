-- The controller. It runs the routine at address 0, and then those that the key's digits pick, with
-- no clock between two routines. It knows no method: that is all in the ROMs.
library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;
use work.ecc_constants.all;
use work.ecc_instructions.all;
use work.ecc_microcode.all;

entity ecc_sequencer is
  port (
    clk, reset, start : in  std_ulogic;
    busy              : out std_ulogic := '0';
    -- The key
    ahead      : in  window;
    advance    : out std_ulogic;
    new_window : out window;
    -- The instruction for this clock, and the bit of the choices that it names
    issued    : out instruction := (0, none, 0, 0, 0, none, 0, '0');
    is_chosen : out std_ulogic := '0'
  );
end entity;

architecture rtl of ecc_sequencer is
  signal word      : instruction;
  signal address   : natural range 0 to ROM_WORDS - 1 := 0;
  signal fetching  : natural range 0 to ROM_WORDS - 1;
  signal idle_left : natural range 0 to LONGEST_DELAY := 0;
  signal issues    : std_ulogic;

  -- A routine lasts at least 2 LOOKAHEAD + 2 clocks, in which the window fills and is looked up.
  signal running, following : dispatch := TABLE(0);
begin
  issues     <= busy when idle_left = 0 else '0';
  advance    <= issues and word.is_last and not running.is_final;
  new_window <= following.new_window;
  fetching   <= following.routine when advance else
                0 when word.is_last or not busy else
                address + 1;

  process (clk)
  begin
    if rising_edge(clk) then
      if issues or not busy then
        address   <= fetching;
        word      <= ROM(fetching);
        idle_left <= word.delay when busy else 0;
      else
        idle_left <= idle_left - 1;
      end if;

      issued    <= word;
      is_chosen <= running.choices(word.choice);
      if not issues then
        issued.load  <= none;
        issued.store <= none;
      end if;

      following <= TABLE(running.state * 2 ** window'length + to_integer(unsigned(ahead)));
      if start then
        running.state    <= 0;
        running.is_final <= '0';
      elsif advance then
        running <= following;
      end if;

      if reset or (issues and word.is_last and running.is_final) then
        busy <= '0';
      elsif start then
        busy <= '1';
      end if;
    end if;
  end process;
end architecture;
