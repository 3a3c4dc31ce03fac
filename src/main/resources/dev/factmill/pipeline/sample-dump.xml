<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="en">
  <!-- Model-written for factmill's demo, in the format of a Wikipedia dump. -->
  <siteinfo>
    <sitename>factmill sample</sitename>
    <dbname>samplewiki</dbname>
    <case>first-letter</case>
    <namespaces>
      <namespace key="0" case="first-letter" />
      <namespace key="1" case="first-letter">Talk</namespace>
      <namespace key="6" case="first-letter">File</namespace>
      <namespace key="14" case="first-letter">Category</namespace>
    </namespaces>
  </siteinfo>
  <page>
    <title>Marie Curie</title>
    <ns>0</ns>
    <id>1</id>
    <revision>
      <id>101</id>
      <text xml:space="preserve">{{Short description|Physicist and chemist}}
{{Infobox scientist | name = Marie Curie | birth_place = [[Warsaw]] }}
'''Marie Curie''' ({{birth date|1867|11|7|df=y}} – 4 July 1934) was a Polish and French [[physicist]] and [[chemist]] who studied [[radioactivity]]. She was born in [[Warsaw]] and moved to [[Paris]] in 1891.&lt;ref&gt;A footnote, which is not evidence.&lt;/ref&gt; With her husband Pierre she discovered the elements [[polonium]] and [[radium]]. She won two [[Nobel Prize]]s, one in physics and one in chemistry.

== Early life ==
Text under a heading is kept only with --scope article.

[[Category:Physicists]]</text>
    </revision>
  </page>
  <page>
    <title>Copenhagen</title>
    <ns>0</ns>
    <id>2</id>
    <revision>
      <id>102</id>
      <text xml:space="preserve">[[File:Harbour.jpg|thumb|A caption, which is not evidence]]
'''Copenhagen''' is the capital and largest city of [[Denmark]]. It lies on the islands of [[Zealand]] and [[Amager]]. The [[Øresund Bridge]] links it to [[Malmö]] in Sweden.</text>
    </revision>
  </page>
  <page>
    <title>Denmark</title>
    <ns>0</ns>
    <id>3</id>
    <revision>
      <id>103</id>
      <text xml:space="preserve">'''Denmark''' is a country in northern [[Europe]]. It consists of the [[Jutland]] peninsula and several hundred islands. Its capital is [[København|Copenhagen]], and its currency is the [[Danish krone|krone]].</text>
    </revision>
  </page>
  <page>
    <title>Øresund Bridge</title>
    <ns>0</ns>
    <id>4</id>
    <revision>
      <id>104</id>
      <text xml:space="preserve">The '''Øresund Bridge''' carries a railway and a motorway between [[Sweden]] and [[Denmark]]. It is {{convert|7845|m|ft}} long and opened in July 2000.</text>
    </revision>
  </page>
  <page>
    <title>Mount Everest</title>
    <ns>0</ns>
    <id>5</id>
    <revision>
      <id>105</id>
      <text xml:space="preserve">'''Mount Everest''' is the highest mountain on [[Earth]], at {{convert|8849|m|ft}} above sea level. It stands in the [[Himalayas]], on the border between [[Nepal]] and [[China]]. [[Tenzing Norgay]] and [[Edmund Hillary]] were the first to reach its summit, in 1953.</text>
    </revision>
  </page>
  <page>
    <title>Blue whale</title>
    <ns>0</ns>
    <id>6</id>
    <revision>
      <id>106</id>
      <text xml:space="preserve">The '''blue whale''' is a marine [[mammal]] and the largest animal alive. It can grow to about {{convert|30|m|ft}}. Blue whales feed almost entirely on [[krill]].</text>
    </revision>
  </page>
  <page>
    <title>Mercury (planet)</title>
    <ns>0</ns>
    <id>7</id>
    <revision>
      <id>107</id>
      <text xml:space="preserve">'''Mercury''' is the [[planet]] closest to the [[Sun]] and the smallest in the [[Solar System]]. It has no moons. One orbit takes it 88 days.</text>
    </revision>
  </page>
  <page>
    <title>Mercury (element)</title>
    <ns>0</ns>
    <id>8</id>
    <revision>
      <id>108</id>
      <text xml:space="preserve">'''Mercury''' is a [[chemical element]] with the symbol Hg. It is a metal that is liquid at room temperature. Its vapour is poisonous.</text>
    </revision>
  </page>
  <page>
    <title>Pride and Prejudice</title>
    <ns>0</ns>
    <id>9</id>
    <revision>
      <id>109</id>
      <text xml:space="preserve">'''''Pride and Prejudice''''' is a [[novel]] by [[Jane Austen]], published in 1813. It follows Elizabeth Bennet, the second of five sisters, and her changing opinion of Mr. Darcy.</text>
    </revision>
  </page>
  <page>
    <title>Jane Austen</title>
    <ns>0</ns>
    <id>10</id>
    <revision>
      <id>110</id>
      <text xml:space="preserve">'''Jane Austen''' (1775–1817) was an English novelist. She completed six novels, among them ''[[Pride and Prejudice]]'' and ''[[Emma (novel)|Emma]]''. She never married.</text>
    </revision>
  </page>
  <page>
    <title>København</title>
    <ns>0</ns>
    <id>11</id>
    <redirect title="Copenhagen" />
    <revision>
      <id>111</id>
      <text xml:space="preserve">#REDIRECT [[Copenhagen]]</text>
    </revision>
  </page>
  <page>
    <title>Talk:Copenhagen</title>
    <ns>1</ns>
    <id>12</id>
    <revision>
      <id>112</id>
      <text xml:space="preserve">Talk pages are not articles.</text>
    </revision>
  </page>
</mediawiki>
