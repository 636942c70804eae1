-- The key's digits, which the host writes, and a window on the next few of them, from the most
-- significant down. It takes in a digit every second clock until it is full.
library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;
use work.ecc_constants.all;
use work.ecc_instructions.all;

entity ecc_key is
  port (
    clk, write : in  std_ulogic;
    index      : in  natural range 0 to KEY_WORDS - 1;
    data       : in  std_ulogic_vector(31 downto 0);
    start      : in  std_ulogic;
    count      : in  natural range 0 to 32 * KEY_WORDS;
    advance    : in  std_ulogic; -- never while the window is filling
    new_window : in  window;
    ahead      : out window := (others => '1')
  );
end entity;

architecture rtl of ecc_key is
  type key_contents is array (0 to KEY_WORDS - 1) of std_ulogic_vector(31 downto 0);

  signal words       : key_contents := (others => (others => '0'));
  signal fetched     : std_ulogic_vector(31 downto 0) := (others => '0');
  signal left        : natural range 0 to 32 * KEY_WORDS := 0;
  signal is_fetching : std_ulogic := '0';
  signal wants_digit : std_ulogic;
begin
  wants_digit <= not is_fetching and not ahead(LOOKAHEAD) when left /= 0 else '0';

  process (clk)
  begin
    if rising_edge(clk) then
      if write then
        words(index) <= data;
      end if;
      if wants_digit then
        fetched <= words((left - 1) / 32);
      end if;

      is_fetching <= wants_digit and not start;
      if start then
        left  <= count;
        ahead <= (0 => '1', others => '0');
      elsif wants_digit then
        left <= left - 1;
      elsif is_fetching then
        ahead <= ahead(LOOKAHEAD - 1 downto 0) & fetched(left mod 32);
      elsif advance then
        ahead <= new_window;
      end if;
    end if;
  end process;
end architecture;
