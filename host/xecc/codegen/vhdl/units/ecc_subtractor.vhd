-- For a, b < 2p, result = a - b mod p, and is below 2p. It is there two clocks after `load`, which
-- may come on every clock.
library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

entity ecc_subtractor is
  generic (P : unsigned);
  port (
    clk, load : in  std_ulogic;
    a, b      : in  unsigned(P'length downto 0);
    result    : out unsigned(P'length downto 0)
  );
end entity;

architecture rtl of ecc_subtractor is
  constant N : positive := P'length;

  signal first, second, plus_2p : unsigned(N downto 0) := (others => '0');
  signal difference             : unsigned(N + 1 downto 0) := (others => '0'); -- in (-2p, 2p)
begin
  result <= plus_2p when difference(N + 1) else difference(N downto 0);

  process (clk)
    variable exact : unsigned(N + 1 downto 0);
  begin
    if rising_edge(clk) then
      if load then
        first  <= a;
        second <= b;
      end if;
      exact      := ('0' & first) - second;
      difference <= exact;
      plus_2p    <= exact(N downto 0) + (P & '0');
    end if;
  end process;
end architecture;
