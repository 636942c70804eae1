-- Gives one unit each pair of operands in vectors.txt, as fast as it may take them. Each result must
-- be the one that follows them, exactly LATENCY clocks later.
library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;
use std.textio.all;
use work.setting.all;

entity tb_unit is
end entity;

architecture bench of tb_unit is
  subtype element is unsigned(P'length downto 0);
  signal clk, load, flag : std_ulogic := '0';
  signal a, b, result    : element := (others => '0');
begin
  which : if UNIT = "multiplier_serial" generate
    it : entity work.ecc_multiplier_serial generic map (P) port map (clk, load, a, b, result);
  elsif UNIT = "multiplier_word" generate
    it : entity work.ecc_multiplier_word generic map (P, WORD_BITS) port map (clk, load, a, b, result);
  elsif UNIT = "adder" generate
    it : entity work.ecc_adder generic map (P) port map (clk, load, flag, a, b, result);
  elsif UNIT = "subtractor" generate
    it : entity work.ecc_subtractor generic map (P) port map (clk, load, a, b, result);
  else generate
    it : entity work.ecc_selector generic map (element'length) port map (clk, load, flag, a, b, result);
  end generate;

  process
    type elements is array (0 to COUNT - 1) of element;
    file vectors           : text open read_mode is "vectors.txt";
    variable row           : line;
    variable first, second : element;
    variable its_flag      : std_ulogic;
    variable expected      : elements;
  begin
    for clock in 0 to (COUNT - 1) * INTERVAL + LATENCY loop
      load <= '0';
      a    <= not a; -- a unit must keep its own operands
      b    <= not b;
      flag <= not flag;
      if clock mod INTERVAL = 0 and clock / INTERVAL < COUNT then
        readline(vectors, row);
        read(row, its_flag);
        read(row, first);
        read(row, second);
        read(row, expected(clock / INTERVAL));
        load <= '1';
        flag <= its_flag;
        a    <= first;
        b    <= second;
      end if;
      wait for 5 ns;
      if clock >= LATENCY and (clock - LATENCY) mod INTERVAL = 0 then
        assert result = expected((clock - LATENCY) / INTERVAL)
          report "wrong result " & to_string((clock - LATENCY) / INTERVAL) severity failure;
      end if;
      clk <= '1';
      wait for 5 ns;
      clk <= '0';
    end loop;
    report "all right";
    wait;
  end process;
end architecture;
