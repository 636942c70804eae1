-- result = b if `picks_b`, or else a, one clock after `load`. Both are always read, so that no
-- address of the RAM depends on a choice.
library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

entity ecc_selector is
  generic (WIDTH : positive);
  port (
    clk, load, picks_b : in  std_ulogic;
    a, b               : in  unsigned(WIDTH - 1 downto 0);
    result             : out unsigned(WIDTH - 1 downto 0) := (others => '0')
  );
end entity;

architecture rtl of ecc_selector is
begin
  process (clk)
  begin
    if rising_edge(clk) then
      if load then
        result <= b when picks_b else a;
      end if;
    end if;
  end process;
end architecture;
