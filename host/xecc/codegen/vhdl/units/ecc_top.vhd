-- Byrne et al.'s processor: units around one RAM, and a controller. docs/fpga.md has its interface.
--
-- An instruction reads the RAM on the clock that it is issued, and a unit takes the operands on the
-- next. No unit says when it is done: the microcode knows.
library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;
use work.ecc_constants.all;
use work.ecc_instructions.all;

entity ecc_top is
  port (
    clk, reset, write : in  std_ulogic;
    address           : in  std_ulogic_vector(7 downto 0);
    data_in           : in  std_ulogic_vector(31 downto 0);
    data_out          : out std_ulogic_vector(31 downto 0);
    busy              : out std_ulogic
  );
end entity;

architecture rtl of ecc_top is
  type unit_flags is array (unit) of std_ulogic;
  type unit_results is array (multiplier_1 to host_y) of element;

  signal issued                     : instruction;
  signal is_chosen, picks_b         : std_ulogic := '0';
  signal loads                      : unit_flags := (others => '0');
  signal results                    : unit_results;
  signal a, b, r                    : element;
  signal reads, writes, adds, takes : std_ulogic;

  signal start, writes_key, advance : std_ulogic;
  signal ahead, new_window          : window;
  signal key_index                  : natural range 0 to KEY_WORDS - 1;
  signal count                      : natural range 0 to 32 * KEY_WORDS;
begin
  reads  <= '0' when issued.load = none else '1';
  writes <= '0' when issued.store = none else '1';
  takes  <= '1' when issued.store = host_x else '0';
  adds   <= loads(adder) or loads(halving_adder);

  process (all)
  begin
    r <= (others => '0');
    for source in results'range loop
      if issued.store = source then
        r <= results(source);
      end if;
    end loop;
  end process;

  process (clk)
  begin
    if rising_edge(clk) then
      for target in unit loop
        loads(target) <= '1' when issued.load = target else '0';
      end loop;
      picks_b <= is_chosen;
    end if;
  end process;

  the_host : entity work.ecc_host port map (
    clk => clk, reset => reset, busy => busy, write => write, address => address,
    data_in => data_in, data_out => data_out,
    writes_key => writes_key, start => start, key_index => key_index, count => count,
    takes => takes, gives => loads(host_x), tests => loads(zero_test), a => a, b => b,
    x_in => results(host_x), y_in => results(host_y));

  the_key : entity work.ecc_key port map (
    clk => clk, write => writes_key, index => key_index, data => data_in,
    start => start, count => count,
    advance => advance, new_window => new_window, ahead => ahead);

  the_sequencer : entity work.ecc_sequencer port map (
    clk => clk, reset => reset, start => start, busy => busy,
    ahead => ahead, advance => advance, new_window => new_window,
    issued => issued, is_chosen => is_chosen);

  the_ram : entity work.ecc_ram port map (
    clk => clk, read => reads, write => writes,
    address_a => issued.a, address_b => issued.b, address_r => issued.r, r => r, a => a, b => b);

  the_adder : entity work.ecc_adder generic map (P) port map (
    clk => clk, load => adds, halves_b => loads(halving_adder), a => a, b => b,
    result => results(adder));

  the_subtractor : entity work.ecc_subtractor generic map (P) port map (
    clk => clk, load => loads(subtractor), a => a, b => b, result => results(subtractor));

  the_selector : entity work.ecc_selector generic map (element'length) port map (
    clk => clk, load => loads(selector), picks_b => picks_b, a => a, b => b,
    result => results(selector));

  each_multiplier : for i in 0 to 3 generate
    constant ITS : unit := unit'val(i);
  begin
    kind : if i >= MULTIPLIERS generate
      results(ITS) <= (others => '0');
    elsif WORD_BITS = 1 generate
      serial : entity work.ecc_multiplier_serial generic map (P) port map (
        clk => clk, load => loads(ITS), a => a, b => b, result => results(ITS));
    else generate
      by_words : entity work.ecc_multiplier_word generic map (P, WORD_BITS) port map (
        clk => clk, load => loads(ITS), a => a, b => b, result => results(ITS));
    end generate;
  end generate;
end architecture;
